import type {Draft} from '../kb/draft.ts';
import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {contains} from '../note/splice.ts';
import {countShared, maxBy, trimmed} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import type {Dispute, Side} from './pair.ts';
import {isTicket} from './separation.ts';
import {
	describedStatementsOf,
	descriptionOf,
	headlineOf,
	isAssertion,
	keysOf,
	type Statement,
	statementsOf,
} from './statements.ts';
import {retiredNames, type Status, statusOf} from './status.ts';

/** One note says, beside a link, that it replaces the other or is replaced by it. */
export type Replacement = {readonly stale: Note; readonly current: Note; readonly saidIn: Note; readonly link: Link};

/** What dream writes where it has retired a passage. It marks the supersession as dealt with. */
export const updateMarker = 'Updated in';

const replacedBy =
	/(?:(?:superseded|replaced|obsoleted)[ _-]by|obsolete[,:;] see|ersetzt durch|remplacée? par|reemplazad[oa] por|substituíd[oa] por)\W{0,8}(?:the |note )?$/i;
const replaces =
	/(?<!\w)(?:supersedes|replaces|obsoletes|ersetzt|remplace|reemplaza a|substitui)\W{0,8}(?:the |note )?$/i;

export function findReplacements(draft: Draft): Replacement[] {
	return draft.notes.flatMap(note =>
		replacementLinks(note).flatMap(({link, isStale}) => {
			const other = draft.resolver.noteAt(link, note.path);
			if (other?.role !== 'note' || other === note) return [];
			return [{stale: isStale ? note : other, current: isStale ? other : note, saidIn: note, link}];
		}),
	);
}

/** Whether one of two notes already points to the other in place of a retired passage. */
export function isAcknowledged(draft: Draft, a: Note, b: Note): boolean {
	const pointsAt = (from: Note, to: Note): boolean =>
		from.text.includes(updateMarker) &&
		from.links.some(
			link => from.text.endsWith(`${updateMarker} `, link.from) && draft.resolver.noteAt(link, from.path) === to,
		);
	return pointsAt(a, b) || pointsAt(b, a);
}

/** A declared replacement as a dispute between the two notes' main claims. */
export function declaredDispute({stale, current, saidIn, link}: Replacement): Dispute | undefined {
	const saying = statementsOf(saidIn).find(({claim}) => contains(claim, link));
	const mainClaimOf = (note: Note): Statement | undefined =>
		statementsOf(note).find(statement => isAssertion(statement) && statement !== saying) ?? headlineOf(note);
	const old = mainClaimOf(stale);
	const fresh = (saidIn === current && saying) || mainClaimOf(current);
	return old && fresh && {kind: 'replaced', sides: [side(stale, old), side(current, fresh)]};
}

/** Work that one note describes as open and the other as finished. */
export function finishedWork(earlier: Note, later: Note): Dispute[] {
	const finished = withStatus(later).filter(({status}) => status === 'done');
	if (finished.length === 0) return [];
	return withStatus(earlier).flatMap(open => {
		if (open.status !== 'open' || open.statement === descriptionOf(earlier)) return [];
		const done = maxBy(finished, candidate => sameWork(open, candidate));
		if (!done || sameWork(open, done) < 1) return [];
		return [
			{
				kind: 'finished',
				sides: [side(earlier, open.statement, [open.words]), side(later, done.statement, [done.words])],
			},
		];
	});
}

/** Something that one note presents as in use, and the other says was given up. */
export function retiredThings(earlier: Note, later: Note): Dispute[] {
	const headline = retirements(later).length > 0 ? headlineOf(earlier) : undefined;
	const isPresent = headline && !headline.tokens.some(({kind}) => kind === 'was' || kind === 'negation');
	if (!isPresent || retirements(earlier).length > 0) return [];
	return retirements(later)
		.flatMap(({statement, name}): Dispute[] => {
			const mention = headline.tokens.find(
				({id, kind, text}) => id === name.id && (kind !== 'word' || text === name.text) && /^\p{Lu}|[/.]/u.test(text),
			);
			return mention
				? [{kind: 'retired', sides: [side(earlier, headline, [mention.text]), side(later, statement, [name.text])]}]
				: [];
		})
		.slice(0, 1);
}

export type StatusClaim = {
	readonly statement: Statement;
	readonly status: Status;
	readonly words: string;
	readonly keys: ReadonlySet<string>;
	readonly tickets: ReadonlySet<string>;
};

/** Enough for any real note; it bounds the work on two very long ones. */
const mostStatusClaims = 200;

export const withStatus = memoize((note: Note): StatusClaim[] =>
	describedStatementsOf(note, isAssertion)
		.flatMap(statement => {
			const found = statusOf(statement.claim.text);
			if (!found) return [];
			const {status, words} = found;
			const tokens = statement.tokens.filter(({text}) => !words.includes(text));
			return [{statement, status, words, keys: keysOf(tokens), tickets: keysOf(tokens.filter(isTicket))}];
		})
		.slice(0, mostStatusClaims),
);

/** 1 or more when two sentences are about the same piece of work. */
function sameWork(open: StatusClaim, done: StatusClaim): number {
	const shared = countShared(open.keys, done.keys);
	const isOneTicket = open.tickets.size === 1 && done.tickets.size === 1;
	if (open.tickets.size > 0 && done.tickets.size > 0)
		return isOneTicket ? countShared(open.tickets, done.tickets) * (1 + shared / 100) : 0;
	return shared < 2 ? 0 : shared / Math.max(open.keys.size, done.keys.size, 1) / 0.55;
}

const replacementLinks = memoize((note: Note): readonly {link: Link; isStale: boolean}[] => {
	const found = note.links.flatMap(link => {
		const entry = note.frontmatter?.entries.find(range => contains(range, link));
		const before = entry ? entry.key : note.text.slice(Math.max(0, link.from - 40), link.from);
		const isStale = replacedBy.test(before);
		return (isStale || replaces.test(before)) && !/\b(not|never|be)\b[\w ]*\W*$/i.test(before) ? [{link, isStale}] : [];
	});
	return trimmed(found);
});

const mayRetire =
	/mov(ed|ing)|migrat|switch|longer|stopped|replaced|dropped|retired|removed|deleted|ditched|abandoned|decommis|deprecated|cancel|gone|shut|turned|uninstalled|discontinued|sunset|[^\0-\x7f\u2000-\u2bff]|abgeschaltet|entfernt|eliminado/i;

const retirements = memoize((note: Note) =>
	statementsOf(note)
		.filter(
			statement => isAssertion(statement) && statement.tokens.length < 100 && mayRetire.test(statement.claim.text),
		)
		.flatMap(statement => retiredNames(statement.tokens).map(name => ({statement, name}))),
);

function side(note: Note, statement: Statement, words: readonly string[] = []): Side {
	return {note, statement, words};
}
