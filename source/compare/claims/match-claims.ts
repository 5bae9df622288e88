import type {Note} from '../../note/note.ts';
import {descriptionOf, type Statement, statementsOf, termIdsOf} from '../statements.ts';
import {type ClaimMatch, compareClaims} from './compare-claims.ts';
import {covers} from './cover.ts';
import {rivalsOf} from './rivals.ts';

/** A claim of each note, and how the two relate. */
export type MatchedClaims = ClaimMatch & {readonly a: Statement; readonly b: Statement};

export type Matching = {
	readonly matches: readonly MatchedClaims[];
	/** The claims, of either note, that the other note covers. */
	readonly covered: ReadonlySet<Statement>;
};

/** With more pairs of claims than this, two notes are documents, in which some sentences look alike by chance. */
export const maxAttempts = 400;

/** Pairs each claim with the claims of the other note that speak of the same thing. */
export function matchClaims(a: Note, b: Note): Matching {
	return matchStatements(claimsOf(a), claimsOf(b));
}

export function matchStatements(inA: readonly Statement[], inB: readonly Statement[]): Matching {
	const minShare = inA.length * inB.length > maxAttempts ? 0.6 : 0.4;
	const covered = new Set<Statement>();
	const matches: MatchedClaims[] = [];
	for (const a of inA) {
		for (const b of rivalsOf(a, inB, minShare)) {
			const isCovered = covers(b, a);
			const isCovering = covers(a, b);
			if (isCovered) covered.add(a);
			if (isCovering) covered.add(b);
			const isComparable = (a.claim.block.kind === 'code') === (b.claim.block.kind === 'code');
			const match: ClaimMatch | undefined | false =
				isCovered && isCovering
					? {shared: termIdsOf(a).length, closeness: 1}
					: isComparable && compareClaims(a.tokens, b.tokens);
			if (match) matches.push({contrast: match.contrast, shared: match.shared, closeness: match.closeness, a, b});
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
