import type {Token, TokenKind} from '../../language/tokens.ts';
import {hasKind} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import {type Alignment, clausesOf, hasRivalModifiers, type Slot} from '../claims/alignment.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';
import {isNegated} from './roles.ts';

const negationFiller = exactPattern('negationFillers');
const existenceDenial = exactPattern('existenceDenials');

/** One clause denies what the other asserts. */
export function findNegationChange(alignment: Alignment, slots: readonly Slot[]): Contrast | undefined {
	const {a, b, onlyA, onlyB, shared} = alignment;
	const isFirstDenied = isNegated(a, b);
	if (isFirstDenied === isNegated(b, a)) return undefined;
	const words = {a: ofKinds(a, ['negation']), b: ofKinds(b, ['negation'])};
	if (slots.some(({isMinimal}) => isMinimal) || hasRivalModifiers(alignment, [])) return {kind: 'scope', ...words};

	// A denial with a condition or subject of its own is an exception to the rule, not its opposite.
	const extras = (isFirstDenied ? [onlyA, onlyB] : [onlyB, onlyA]).map(
		own => own.filter(({text}) => !negationFiller.test(text)).length,
	);
	const [inDenial = 0, inAssertion = 0] = extras;
	const denial = isFirstDenied ? a : b;
	const deniesExistence = existenceDenial.test(denial[0]?.text ?? '');
	if (deniesExistence && inDenial > 0 && inAssertion > 0) return {kind: 'scope', ...words};
	const isBare =
		shared >= contrasts.minSharedForLooseDenial
			? inDenial === 0 || (inDenial === 1 && inAssertion <= contrasts.maxOwnTermsOfAssertion)
			: inDenial === 0 && inAssertion < shared + Number(deniesExistence);
	return {kind: isBare && !kindsDiffer(a, b, ['if', 'only', 'was']) ? 'negation' : 'wording', ...words};
}

/** "Must" against "may". A bare command is as strong as "must", so only "may" and "only" stand out against no modal. */
export function findModalChange(alignment: Alignment): Contrast | undefined {
	// A modal in the reason given does not change the rule.
	const [a = [], b = []] = [alignment.a, alignment.b].map(tokens => clausesOf(tokens)[0]);
	const modals: TokenKind[] = ['must', 'should', 'may', 'only'];
	const words = {a: ofKinds(a, modals), b: ofKinds(b, modals)};
	const bothHaveOne = words.a.length > 0 && words.b.length > 0;
	return kindsDiffer(a, b, bothHaveOne ? modals : ['may', 'only']) ? {kind: 'modal', ...words} : undefined;
}

function ofKinds(tokens: readonly Token[], kinds: readonly TokenKind[]): Token[] {
	return tokens.filter(({kind}) => kinds.includes(kind));
}

function kindsDiffer(a: readonly Token[], b: readonly Token[], kinds: readonly TokenKind[]): boolean {
	return kinds.some(kind => hasKind(a, kind) !== hasKind(b, kind));
}
