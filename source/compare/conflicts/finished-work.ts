import type {Note} from '../../note/note.ts';
import {countShared, maxBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {isTicket} from '../claims/scope.ts';
import {descriptionOf, isAssertion, keysOf, type Statement, statementsWithDescription} from '../statements.ts';
import {finishedWork} from '../thresholds.ts';
import {type Status, statusOf} from './status.ts';

/** Each sentence of one note that calls some work open, with the sentence of the other that calls it finished. */
export function findFinishedWork(earlier: Note, later: Note): [open: Statement, done: Statement][] {
	const finished = statusClaimsOf(later).filter(({status}) => status === 'done');
	if (finished.length === 0) return [];
	return statusClaimsOf(earlier).flatMap((open): [Statement, Statement][] => {
		if (open.status !== 'open' || open.statement === descriptionOf(earlier)) return [];
		const done = maxBy(finished, candidate => scoreSameWork(open, candidate));
		return done && scoreSameWork(open, done) >= 1 ? [[open.statement, done.statement]] : [];
	});
}

type StatusClaim = {
	readonly statement: Statement;
	readonly status: Status;
	readonly keys: ReadonlySet<string>;
	readonly tickets: ReadonlySet<string>;
};

export const statusClaimsOf = memoize((note: Note): StatusClaim[] =>
	statementsWithDescription(note, isAssertion)
		.flatMap(statement => {
			const found = statusOf(statement.claim.text);
			if (!found) return [];
			const {status, words} = found;
			const tokens = statement.tokens.filter(({text}) => !words.includes(text));
			return [{statement, status, keys: keysOf(tokens), tickets: keysOf(tokens.filter(isTicket))}];
		})
		.slice(0, finishedWork.maxStatusClaims),
);

/** 1 or more when two sentences are about the same piece of work. */
function scoreSameWork(open: StatusClaim, done: StatusClaim): number {
	const shared = countShared(open.keys, done.keys);
	const isOneTicket = open.tickets.size === 1 && done.tickets.size === 1;
	if (open.tickets.size > 0 && done.tickets.size > 0)
		return isOneTicket ? countShared(open.tickets, done.tickets) * (1 + shared * finishedWork.tieBreakPerTerm) : 0;
	if (shared < finishedWork.minShared) return 0;
	return shared / Math.max(open.keys.size, done.keys.size) / finishedWork.minShare;
}
