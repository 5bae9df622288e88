import {countThings} from '../../language/tokens.ts';
import {addTo} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {countCommon} from '../neighbours/profile.ts';
import {type Statement, termIdsOf} from '../statements.ts';

/** Bounds the work on two long notes: how many claims one word may lead to, and how many are then compared. */
const maxHolders = 60;
const maxRivals = 3;

const maxWithoutIndex = 12;
const maxTermsWithNames = 9;

type Candidate = {readonly other: Statement; readonly shared: number};

/** The few claims that share enough words with a statement to be worth aligning with it. */
export function rivalsOf(statement: Statement, others: readonly Statement[], minShare: number): Statement[] {
	const size = termIdsOf(statement).length;
	const isEnough = (other: Statement, shared: number): boolean => {
		if (shared === 0 || other.claim === statement.claim) return false;
		const theirs = termIdsOf(other).length;
		if (shared === 1 ? size + theirs <= 5 : shared >= Math.min(size, theirs) * minShare) return true;
		// Long names leave a short sentence little to share.
		return (
			Math.max(size, theirs) <= maxTermsWithNames &&
			countThings(statement.tokens) + countThings(other.tokens) <= 2 * shared + 3
		);
	};
	const candidates =
		others.length <= maxWithoutIndex ? byCounting(statement, others, isEnough) : byIndex(statement, others, isEnough);
	if (candidates.length === 0) return [];
	const closeness = ({other, shared}: Candidate): number => shared / (size + termIdsOf(other).length);
	return candidates
		.sort((x, y) => closeness(y) - closeness(x))
		.slice(0, maxRivals)
		.map(({other}) => other);
}

type Test = (other: Statement, shared: number) => boolean;

function byCounting(statement: Statement, others: readonly Statement[], isEnough: Test): Candidate[] {
	const candidates: Candidate[] = [];
	for (const other of others) {
		const shared = countCommon(termIdsOf(statement), termIdsOf(other));
		if (isEnough(other, shared)) candidates.push({other, shared});
	}
	return candidates;
}

function byIndex(statement: Statement, others: readonly Statement[], isEnough: Test): Candidate[] {
	const {holders, counts} = indexOf(others);
	const touched: number[] = [];
	for (const id of termIdsOf(statement)) {
		const places = holders.get(id);
		if (!places || places.length > maxHolders) continue;
		for (const place of places) {
			if (counts[place] === 0) touched.push(place);
			counts[place] = (counts[place] ?? 0) + 1;
		}
	}
	const candidates: Candidate[] = [];
	for (const place of touched) {
		const other = others[place];
		const shared = counts[place] ?? 0;
		if (other && isEnough(other, shared)) candidates.push({other, shared});
		counts[place] = 0;
	}
	return candidates;
}

/** Where each term stands among a note's claims, and a tally that every search leaves at zero. */
const indexOf = memoize((statements: readonly Statement[]) => {
	const holders = new Map<number, number[]>();
	for (const [place, statement] of statements.entries())
		for (const id of termIdsOf(statement)) addTo(holders, id, place);
	return {holders, counts: new Int32Array(statements.length)};
});
