import type {Note} from '../../note/note.ts';
import {descriptionOf, type Statement, statementsOf} from '../statements.ts';
import {claimSearch} from '../thresholds.ts';
import {type ClaimMatch, compareClaims} from './compare-claims.ts';
import {covers} from './cover.ts';
import {findSimilarStatements} from './similar-statements.ts';

/** A claim of each note, and how the two relate. */
export type MatchedClaims = ClaimMatch & {readonly a: Statement; readonly b: Statement};

/** Two claims that share enough words. `match` is null once they are known to speak of different things. */
type SimilarClaims = {readonly a: Statement; readonly b: Statement; match?: MatchedClaims | null};

/**
 * The claims of two notes that speak of the same thing. Two documents have hundreds, and most rules need a few, so
 * each pair of claims is compared when it is first asked for.
 */
export class Matching {
	/** The claims, of either note, that the other note covers. */
	readonly covered: ReadonlySet<Statement>;
	readonly #similar: SimilarClaims[] = [];

	constructor(inA: readonly Statement[], inB: readonly Statement[]) {
		const minShare =
			inA.length * inB.length > claimSearch.maxClaimPairs ? claimSearch.minShareInDocuments : claimSearch.minShare;
		const covered = new Set<Statement>();
		for (const a of inA) {
			for (const b of findSimilarStatements(a, inB, minShare)) {
				const isCovered = covers(b, a);
				const isCovering = covers(a, b);
				if (isCovered) covered.add(a);
				if (isCovering) covered.add(b);
				const match =
					isCovered && isCovering ? {contrast: undefined, shared: a.termIds.length, closeness: 1, a, b} : undefined;
				this.#similar.push({a, b, match});
			}
		}
		this.covered = covered;
	}

	get matches(): MatchedClaims[] {
		return this.between(() => true);
	}

	/** The matches between claims that pass a test. */
	between(areWanted: (a: Statement, b: Statement) => boolean): MatchedClaims[] {
		return this.#similar
			.filter(({a, b}) => areWanted(a, b))
			.map(matchOf)
			.filter(match => match !== null);
	}

	/** Compares no claims beyond the first match that passes. */
	some(passes: (match: MatchedClaims) => boolean): boolean {
		return this.#similar.some(similar => {
			const match = matchOf(similar);
			return match !== null && passes(match);
		});
	}
}

export function matchClaims(a: Note, b: Note): Matching {
	return new Matching(claimsOf(a), claimsOf(b));
}

function matchOf(similar: SimilarClaims): MatchedClaims | null {
	if (similar.match === undefined) {
		const {a, b} = similar;
		const match = compareLikeBlocks(a, b);
		similar.match = match ? {contrast: match.contrast, shared: match.shared, closeness: match.closeness, a, b} : null;
	}
	return similar.match;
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
