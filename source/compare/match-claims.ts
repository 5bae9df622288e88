import type {Note} from '../note/note.ts';
import {addTo} from '../support/collections.ts';
import {type ClaimMatch, compareClaims} from './compare-claims.ts';
import {covers} from './cover.ts';
import {countCommon} from './profile.ts';
import {descriptionOf, type Statement, statementsOf, termIdsOf} from './statements.ts';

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
export function matchClaims(a: Note, b: Note): Matching {
	return matchStatements(claimsOf(a), claimsOf(b));
}

export function matchStatements(inA: readonly Statement[], inB: readonly Statement[]): Matching {
	const holders = inB.length > mostHolders ? holdersByTerm(inB) : undefined;
	const covered = new Set<Statement>();
	const matches: MatchedClaims[] = [];
	for (const a of inA) {
		for (const b of rivalsOf(a, holders ? sharersOf(a, holders) : inB)) {
			const [isCovered, isCovering] = [covers(b, a), covers(a, b)];
			if (isCovered) covered.add(a);
			if (isCovering) covered.add(b);
			const isComparable = (a.claim.block.kind === 'code') === (b.claim.block.kind === 'code');
			const match =
				isCovered && isCovering
					? {shared: termIdsOf(a).length, closeness: 1}
					: isComparable && compareClaims(a.tokens, b.tokens);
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

/** The few candidates that share enough words with a statement to be worth aligning with it. */
function rivalsOf(statement: Statement, candidates: Iterable<Statement>): Statement[] {
	const own = termIdsOf(statement);
	const rivals: {other: Statement; closeness: number}[] = [];
	for (const other of candidates) {
		const theirs = termIdsOf(other);
		const shared = countCommon(own, theirs);
		const isEnough =
			shared >= 4 ||
			(shared >= 2
				? shared >= Math.min(own.length, theirs.length) * 0.4
				: shared === 1 && own.length + theirs.length <= 5);
		if (isEnough && other.claim !== statement.claim)
			rivals.push({other, closeness: shared / (own.length + theirs.length)});
	}
	if (rivals.length === 0) return [];
	return rivals
		.sort((x, y) => y.closeness - x.closeness)
		.slice(0, mostRivals)
		.map(({other}) => other);
}

function holdersByTerm(statements: readonly Statement[]): Map<number, Statement[]> {
	const holders = new Map<number, Statement[]>();
	for (const statement of statements) for (const id of termIdsOf(statement)) addTo(holders, id, statement);
	return holders;
}

function sharersOf(statement: Statement, holders: ReadonlyMap<number, readonly Statement[]>): Set<Statement> {
	const sharers = new Set<Statement>();
	for (const id of termIdsOf(statement)) {
		const others = holders.get(id) ?? [];
		if (others.length <= mostHolders) for (const other of others) sharers.add(other);
	}
	return sharers;
}
