import type {Note} from '../../note/note.ts';
import {descriptionOf, type Statement, statementsOf} from '../statements.ts';
import {claimSearch} from '../thresholds.ts';
import {type ClaimMatch, compareClaims} from './compare-claims.ts';
import {covers} from './cover.ts';
import {findSimilarStatements} from './similar-statements.ts';

/** A claim of each note, and how the two relate. */
export type MatchedClaims = ClaimMatch & {readonly a: Statement; readonly b: Statement};

export type Matching = {
	readonly matches: readonly MatchedClaims[];
	/** The claims, of either note, that the other note covers. */
	readonly covered: ReadonlySet<Statement>;
};

/** Pairs each claim with the claims of the other note that speak of the same thing. */
export function matchClaims(a: Note, b: Note): Matching {
	return matchStatements(claimsOf(a), claimsOf(b));
}

/** `isWanted` spares the caller the cost of matches that it would not use. */
export function matchStatements(
	inA: readonly Statement[],
	inB: readonly Statement[],
	isWanted?: (a: Statement, b: Statement) => boolean,
): Matching {
	const minShare =
		inA.length * inB.length > claimSearch.maxClaimPairs ? claimSearch.minShareInDocuments : claimSearch.minShare;
	const covered = new Set<Statement>();
	const matches: MatchedClaims[] = [];
	for (const a of inA) {
		for (const b of findSimilarStatements(a, inB, minShare)) {
			if (isWanted && !isWanted(a, b)) continue;
			const isCovered = covers(b, a);
			const isCovering = covers(a, b);
			if (isCovered) covered.add(a);
			if (isCovering) covered.add(b);
			const match: ClaimMatch | undefined =
				isCovered && isCovering ? {shared: a.termIds.length, closeness: 1} : compareLikeBlocks(a, b);
			if (match) matches.push({contrast: match.contrast, shared: match.shared, closeness: match.closeness, a, b});
		}
	}
	return {matches, covered};
}

/** Code is compared only with code. */
function compareLikeBlocks(a: Statement, b: Statement): ClaimMatch | undefined {
	const areAlike = (a.claim.block.kind === 'code') === (b.claim.block.kind === 'code');
	return areAlike ? compareClaims(a.tokens, b.tokens) : undefined;
}

/** A note with no body still asserts its description. */
function claimsOf(note: Note): readonly Statement[] {
	const statements = statementsOf(note);
	const description = statements.length === 0 ? descriptionOf(note) : undefined;
	return description ? [description] : statements;
}
