import {countThings, type Token} from '../../language/tokens.ts';
import {maxBy} from '../../support/collections.ts';
import {type Contrast, contradictions} from '../contrasts/contrast.ts';
import {contrastOf} from '../contrasts/contrast-of.ts';
import {type Alignment, align, clausesOf} from './alignment.ts';
import {environmentsIn, findSeparation} from './separation.ts';

/** Two claims that speak of the same thing. With no contrast, they agree. */
export type ClaimMatch = {
	readonly contrast?: Contrast;
	/** How many terms the matching parts share. */
	readonly shared: number;
	/** From 0 to 1: how much of both matching parts is shared. */
	readonly closeness: number;
};

/** Longer than any sentence. Aligning a pasted log against another would cost their product. */
const maxTokens = 150;

/** How two claims relate, or nothing if they speak of different things. */
export function compareClaims(a: readonly Token[], b: readonly Token[]): ClaimMatch | undefined {
	if (a.length > maxTokens || b.length > maxTokens) return undefined;
	const whole = matchOf(align(a, b));
	const clausesA = clausesOf(a);
	const clausesB = clausesOf(b);
	const hasParts = clausesA.length > 1 || clausesB.length > 1;
	const parts = hasParts
		? clausesA.flatMap(x => clausesB.flatMap(y => (sharesATerm(x, y) ? (matchOf(align(x, y)) ?? []) : [])))
		: [];
	// A reason that follows may differ as it likes. Any other difference can make both sentences true.
	const givesReason = [a, b].some(tokens => tokens.some(({kind}) => kind === 'because'));
	const isBothTrue =
		!givesReason &&
		whole?.contrast &&
		['scope', 'series', 'many'].includes(whole.contrast.kind) &&
		whole.closeness >= 0.6;
	const contradicting = isBothTrue
		? undefined
		: maxBy([whole, ...parts].filter(contradicts), match => match?.shared ?? 0);
	const match =
		contradicting ??
		whole ??
		maxBy(
			parts.filter(({shared}) => shared >= 3),
			({shared}) => shared,
		);
	if (!match) return undefined;

	const separation =
		findSeparation(a, b) ??
		(environmentsIn(a).length > 0 === environmentsIn(b).length > 0 ? undefined : oneSidedScope(match));
	return separation ? {...match, contrast: {a: [], b: [], ...match.contrast, kind: separation}} : match;
}

export function contradicts(match: ClaimMatch | undefined): boolean {
	return contradictions.some(kind => kind === match?.contrast?.kind);
}

/** Whether the two say different things, as against the same thing in other words. */
export function diverges(match: ClaimMatch): boolean {
	return match.contrast !== undefined && match.contrast.kind !== 'wording';
}

function matchOf(alignment: Alignment): ClaimMatch | undefined {
	const {shared, match, onlyA, onlyB} = alignment;
	const isTerse = shared === 1 && countThings(onlyA) <= 1 && countThings(onlyA) + countThings(onlyB) <= 2;
	const ownWords = Math.min(...[onlyA, onlyB].map(own => own.filter(({kind}) => kind === 'word').length));
	const matchesButForValues = shared >= 2 && ownWords <= shared / 2;
	if (!isTerse && !matchesButForValues && (shared < 2 || match < 0.5)) return undefined;
	return {
		contrast: contrastOf(alignment),
		shared,
		closeness: (2 * shared) / (2 * shared + onlyA.length + onlyB.length),
	};
}

/** A rule for one environment beside a general one is an exception to it, or a narrower copy. */
function oneSidedScope(match: ClaimMatch): 'scope' | undefined {
	return match.closeness >= 0.75 || contradicts(match) ? 'scope' : undefined;
}

function sharesATerm(a: readonly Token[], b: readonly Token[]): boolean {
	return a.some(({isTerm, id}) => isTerm && b.some(other => other.id === id));
}
