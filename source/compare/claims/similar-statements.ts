import {addTo} from '../../support/collections.ts';
import {memoizeLast} from '../../support/memoize.ts';
import {countCommon} from '../neighbours/profile.ts';
import type {Statement} from '../statements.ts';
import {claimSearch} from '../thresholds.ts';

type Candidate = {readonly other: Statement; readonly shared: number};

/** The few claims that share enough words with a statement to be worth aligning with it. */
export function findSimilarStatements(
	statement: Statement,
	others: readonly Statement[],
	minShare: number,
): Statement[] {
	const size = statement.termIds.length;
	const isEnough = (other: Statement, shared: number): boolean => {
		if (shared === 0 || other.claim === statement.claim) return false;
		const theirs = other.termIds.length;
		if (shared === 1 ? size + theirs <= claimSearch.maxTermsForOneShared : shared >= Math.min(size, theirs) * minShare)
			return true;
		return (
			Math.max(size, theirs) <= claimSearch.maxTermsWithNames &&
			statement.entityCount + other.entityCount <= 2 * shared + claimSearch.maxUnsharedEntities
		);
	};
	const search = others.length <= claimSearch.maxClaimsWithoutIndex ? scanAll : searchIndex;
	const candidates = search(statement, others, isEnough);
	if (candidates.length === 0) return [];
	const closeness = ({other, shared}: Candidate): number => shared / (size + other.termIds.length);
	return candidates
		.sort((x, y) => closeness(y) - closeness(x))
		.slice(0, claimSearch.maxCandidates)
		.map(({other}) => other);
}

type CandidateTest = (other: Statement, shared: number) => boolean;

function scanAll(statement: Statement, others: readonly Statement[], isEnough: CandidateTest): Candidate[] {
	const candidates: Candidate[] = [];
	for (const other of others) {
		const shared = countCommon(statement.termIds, other.termIds);
		if (isEnough(other, shared)) candidates.push({other, shared});
	}
	return candidates;
}

function searchIndex(statement: Statement, others: readonly Statement[], isEnough: CandidateTest): Candidate[] {
	const {placesByTerm, counts} = termIndexOf(others);
	const touched: number[] = [];
	for (const id of statement.termIds) {
		const places = placesByTerm.get(id);
		if (!places || places.length > claimSearch.maxClaimsPerTerm) continue;
		for (const place of places) {
			if (counts[place] === 0) touched.push(place);
			counts[place] = (counts[place] ?? 0) + 1;
		}
	}
	const candidates: (Candidate & {place: number})[] = [];
	for (const place of touched) {
		const other = others[place];
		const shared = counts[place] ?? 0;
		if (other && isEnough(other, shared)) candidates.push({other, shared, place});
		counts[place] = 0;
	}
	// They were found in the order of the terms' ids, which must not decide a tie.
	return candidates.sort((x, y) => x.place - y.place);
}

/** Where each term stands among a note's claims, and a tally that every search leaves at zero. It is too large to keep for every note. */
const termIndexOf = memoizeLast((statements: readonly Statement[]) => {
	const placesByTerm = new Map<number, number[]>();
	for (const [place, statement] of statements.entries())
		for (const id of statement.termIds) addTo(placesByTerm, id, place);
	return {placesByTerm, counts: new Int32Array(statements.length)};
});
