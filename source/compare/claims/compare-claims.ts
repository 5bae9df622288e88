import {countEntities, hasId, hasKind, type Token} from '../../language/tokens.ts';
import {maxBy} from '../../support/collections.ts';
import {type Contrast, contradictions, leavesBothTrue} from '../contrasts/contrast.ts';
import {findContrast} from '../contrasts/find-contrast.ts';
import {claimMatching} from '../thresholds.ts';
import {type Alignment, align, clausesOf} from './alignment.ts';
import {findScopeDifference, isEnvironment} from './scope.ts';

/** Two claims that speak of the same thing. With no contrast, they agree. */
export type ClaimMatch = {
	readonly contrast?: Contrast;
	/** How many terms the matching parts share. */
	readonly shared: number;
	/** From 0 to 1: how much of both matching parts is shared. */
	readonly closeness: number;
};

/** How two claims relate, or nothing if they speak of different things. */
export function compareClaims(a: readonly Token[], b: readonly Token[]): ClaimMatch | undefined {
	if (Math.max(a.length, b.length) > claimMatching.maxTokens) return undefined;
	const match = findBestMatch(a, b);
	if (!match) return undefined;
	const kind = findScopeDifference(a, b) ?? (isNarrowerCopy(a, b, match) ? 'scope' : undefined);
	return kind ? {...match, contrast: {a: [], b: [], ...match.contrast, kind}} : match;
}

export function contradicts(match: ClaimMatch | undefined): boolean {
	return contradictions.some(kind => kind === match?.contrast?.kind);
}

/** Whether the two say different things, as against the same thing in other words. */
export function diverges(match: ClaimMatch): boolean {
	return match.contrast !== undefined && match.contrast.kind !== 'wording';
}

/** A contradiction between the sentences or any of their clauses, else the sentences' match, else the clauses' best. */
function findBestMatch(a: readonly Token[], b: readonly Token[]): ClaimMatch | undefined {
	const whole = matchOf(align(a, b));
	// A reason that follows may differ as it likes. Any other difference can make both sentences true.
	const givesReason = hasKind(a, 'because') || hasKind(b, 'because');
	const isBothTrue = whole && leavesBothTrue(whole.contrast) && whole.closeness >= claimMatching.minClosenessIfBothTrue;
	if (isBothTrue && !givesReason) return whole;

	const clauses = matchClauses(a, b);
	const sharedIn = ({shared}: ClaimMatch): number => shared;
	const contradicting = (whole ? [whole, ...clauses] : clauses).filter(contradicts);
	const substantial = clauses.filter(({shared}) => shared >= claimMatching.minSharedInClause);
	return maxBy(contradicting, sharedIn) ?? whole ?? maxBy(substantial, sharedIn);
}

function matchClauses(a: readonly Token[], b: readonly Token[]): ClaimMatch[] {
	const clausesA = clausesOf(a);
	const clausesB = clausesOf(b);
	if (clausesA.length <= 1 && clausesB.length <= 1) return [];
	return clausesA.flatMap(x => clausesB.filter(y => sharesATerm(x, y)).flatMap(y => matchOf(align(x, y)) ?? []));
}

function matchOf(alignment: Alignment): ClaimMatch | undefined {
	if (!isSameTopic(alignment)) return undefined;
	const {shared, onlyA, onlyB} = alignment;
	return {
		contrast: findContrast(alignment),
		shared,
		closeness: (2 * shared) / (2 * shared + onlyA.length + onlyB.length),
	};
}

function isSameTopic({shared, overlap, onlyA, onlyB}: Alignment): boolean {
	if (shared < claimMatching.minShared) {
		const [ownA, ownB] = [countEntities(onlyA), countEntities(onlyB)];
		return shared > 0 && ownA <= 1 && ownA + ownB <= claimMatching.maxUnsharedIfTerse;
	}
	const ownWords = Math.min(...[onlyA, onlyB].map(own => own.filter(({kind}) => kind === 'word').length));
	return overlap >= claimMatching.minOverlap || ownWords <= shared * claimMatching.maxOwnWordsPerShared;
}

/** A rule for one environment beside a general one is an exception to it, or a narrower copy. */
function isNarrowerCopy(a: readonly Token[], b: readonly Token[], match: ClaimMatch): boolean {
	if (a.some(isEnvironment) === b.some(isEnvironment)) return false;
	return match.closeness >= claimMatching.minClosenessOfNarrowerCopy || contradicts(match);
}

function sharesATerm(a: readonly Token[], b: readonly Token[]): boolean {
	return a.some(({isTerm, id}) => isTerm && hasId(b, id));
}
