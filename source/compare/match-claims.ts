import type {Note} from '../note/note.ts';
import {addTo} from '../support/collections.ts';
import {type ClaimMatch, compareClaims} from './compare-claims.ts';
import {covers} from './cover.ts';
import {descriptionOf, type Statement, statementsOf} from './statements.ts';

/** A claim of each note, and how the two relate. */
export type MatchedClaims = ClaimMatch & {readonly a: Statement; readonly b: Statement};

export type Matching = {
	readonly matches: readonly MatchedClaims[];
	/** The claims, of either note, that the other note covers. */
	readonly covered: ReadonlySet<Statement>;
};

/** Bounds the work on two long notes: how many claims one word may lead to, and how many are then compared. */
const mostHolders = 60;
const mostRivals = 4;

/** Pairs each claim with the claims of the other note that speak of the same thing. */
export function matchClaims(a: Note, b: Note, sharedWords: ReadonlySet<number>): Matching {
	const candidatesOf = (note: Note): Statement[] =>
		claimsOf(note).filter(statement => mayMatch(statement, sharedWords));
	const inA = candidatesOf(a);
	return inA.length === 0 ? {matches: [], covered: new Set()} : matchStatements(inA, candidatesOf(b));
}

export function matchStatements(inA: readonly Statement[], inB: readonly Statement[]): Matching {
	const holders = new Map<number, Statement[]>();
	for (const statement of inB) for (const id of termIds(statement)) addTo(holders, id, statement);

	const covered = new Set<Statement>();
	const matches: MatchedClaims[] = [];
	for (const a of inA) {
		for (const b of rivalsOf(a, holders)) {
			if (a === b) continue;
			if (covers(b, a)) covered.add(a);
			if (covers(a, b)) covered.add(b);
			const match =
				(a.claim.block.kind === 'code') === (b.claim.block.kind === 'code') && compareClaims(a.tokens, b.tokens);
			if (match) matches.push({...match, a, b});
		}
	}
	return {matches, covered};
}

/** A note with no body still asserts its description. */
function claimsOf(note: Note): readonly Statement[] {
	const statements = statementsOf(note);
	const description = statements.length === 0 ? descriptionOf(note) : undefined;
	return description ? [description] : statements;
}

function mayMatch({tokens}: Statement, sharedWords: ReadonlySet<number>): boolean {
	let [terms, shared] = [0, 0];
	for (const token of tokens) {
		if (!token.isTerm) continue;
		terms++;
		if (sharedWords.has(token.id)) shared++;
	}
	return shared >= Math.min(3, terms * 0.4) && shared > 0;
}

function rivalsOf(statement: Statement, holders: ReadonlyMap<number, readonly Statement[]>): Statement[] {
	const hits = new Map<Statement, number>();
	for (const id of termIds(statement)) {
		const others = holders.get(id) ?? [];
		if (others.length <= mostHolders) for (const other of others) hits.set(other, (hits.get(other) ?? 0) + 1);
	}
	const closeness = ([other, count]: [Statement, number]): number =>
		count / (other.tokens.length + statement.tokens.length);
	const least = Math.min(2, termIds(statement).size - 1);
	return [...hits]
		.filter(([, count]) => count >= least)
		.sort((x, y) => closeness(y) - closeness(x))
		.slice(0, mostRivals)
		.map(([other]) => other);
}

function termIds({tokens}: Statement): Set<number> {
	const ids = new Set<number>();
	for (const token of tokens) if (token.isTerm) ids.add(token.id);
	return ids;
}
