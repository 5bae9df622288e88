// Where a passage lines up with a true sentence but for one value, its correction is a matter of swapping that value.

import {compareClaims} from '../compare/claims/compare-claims.ts';
import {findScopeDifference} from '../compare/claims/scope.ts';
import {keysOf, termsOf} from '../compare/statements.ts';
import {isLiteral, type Token} from '../language/tokens.ts';
import {findMarkPairs} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
import {isRetiredAt} from '../note/retired.ts';
import {applySplices, contains, type Range, type Splice} from '../note/splice.ts';
import {capitalize} from '../support/text.ts';
import {patternOfValue} from './literals.ts';

export type Swap = {readonly old: string; readonly fresh: string};

/** Below this share of words in common, a differing value is as likely to be another fact. */
const minCloseness = 0.5;

/** One word in common is too little to tell that two values are of the same thing. */
const minSharedTerms = 2;

/** The value in which a passage differs from a true sentence. */
export function findAlignedSwap(passage: readonly Token[], truth: readonly Token[]): Swap | undefined {
	const {contrast, closeness = 0} = compareClaims(passage, truth) ?? {};
	const isValue = contrast?.kind === 'value' || contrast?.kind === 'number' || contrast?.kind === 'opposite';
	return isValue && closeness >= minCloseness ? swapOf(contrast.a, contrast.b) : findSwapInPlace(passage, truth);
}

/** A passage may say more than the sentence, as long as it has all of it but for one value, and another in that value's place. */
function findSwapInPlace(passage: readonly Token[], truth: readonly Token[]): Swap | undefined {
	const [held, told] = [keysOf(passage), keysOf(truth)];
	const missing = termsOf(truth).filter(({key}) => !held.has(key));
	const start = missing[0] ? truth.indexOf(missing[0]) : -1;
	const fresh = valueAfter(truth, start - 1);
	const isOneValue = start > 0 && missing.every(token => isLiteral(token) && fresh.includes(token));
	if (!isOneValue || told.size - fresh.length < minSharedTerms || findScopeDifference(passage, truth)) return undefined;
	if ([passage, truth].some(tokens => tokens.some(({kind}) => kind === 'negation'))) return undefined;

	const [before, after] = [truth[start - 1], truth[start + fresh.length]];
	const places = passage.flatMap((token, place) => {
		const isOtherValue =
			isLiteral(token) && !told.has(token.key) && (token.kind === 'number') === (fresh[0]?.kind === 'number');
		const hasUnit = token.kind === 'number' && after?.isTerm && passage[place + 1]?.id === after.id;
		return isOtherValue && (hasUnit || passage[place - 1]?.text === before?.text) ? [place] : [];
	});
	const [place, ...others] = places;
	return place !== undefined && others.length === 0 ? swapOf(valueAfter(passage, place - 1), fresh) : undefined;
}

/** A longer sentence has "from", "to" and "not" for too many other reasons. */
const maxTermsOfStatedSwap = 12;

/** The two values that a sentence names: "from Jenkins to Buildkite", "on Buildkite, not on Jenkins". */
export function findStatedSwap(tokens: readonly Token[]): Swap | undefined {
	if (termsOf(tokens).length > maxTermsOfStatedSwap) return undefined;
	const placeOf = (kind: Token['kind']): number => tokens.findLastIndex(token => token.kind === kind);
	const [from, to, denial] = [placeOf('from'), placeOf('to'), placeOf('negation')];
	if (denial !== -1) return findDeniedSwap(tokens.slice(0, denial), tokens.slice(denial + 1));
	return from !== -1 && to !== -1 ? swapOf(valueAfter(tokens, from), valueAfter(tokens, to)) : undefined;
}

function findDeniedSwap(claim: readonly Token[], denied: readonly Token[]): Swap | undefined {
	const start = denied.some(isLiteral) ? denied.findIndex(isLiteral) : denied.findLastIndex(({isTerm}) => isTerm);
	const old = valueAfter(denied, start - 1);
	// In "we do not deploy on Fridays" the denial is the sentence's own, and names no other value.
	const isContrast = ['comma', 'stop', 'and', 'because'].includes(claim.at(-1)?.kind ?? '') || claim.at(-1)?.isTerm;
	if (!isContrast || termsOf(denied).length > old.length + 1) return undefined;

	const marker = denied[start - 1];
	const marked = marker && !marker.isTerm ? claim.findLastIndex(({text}) => text === marker.text) : -1;
	const fresh = marked === -1 ? lastValueLike(old[0], claim) : valueAfter(claim, marked);
	const areAlike = old.some(isLiteral) === fresh.some(isLiteral) || termsOf(denied).length === old.length;
	return areAlike && termsOf(claim).length > fresh.length && !(marker?.isTerm && claim.at(-1)?.isTerm)
		? swapOf(old, fresh)
		: undefined;
}

/** The passage with the new value wherever the old one stands by itself, or nothing if it stands nowhere. */
export function applySwap(note: Note, {from, to}: Range, {old, fresh}: Swap): string | undefined {
	const source = note.text.slice(from, to);
	// The target of a link is a name, and not a statement.
	const targets = [
		...note.links.filter(({form}) => form !== 'markdown'),
		...findMarkPairs(note.text, {kind: 'paragraph', content: {from, to}}).flatMap(pair =>
			pair.kind === 'link' ? pair.closing : [],
		),
	];
	const splices = [...source.matchAll(patternOfValue(old))].flatMap(({0: found, index}): Splice[] => {
		const end = index + found.length;
		const isPartOfName =
			/\w[-_./]$/.test(source.slice(0, index)) ||
			/^[_./]\w/.test(source.slice(end)) ||
			(/\D$/.test(old) && /^-\w/.test(source.slice(end)));
		const isTarget = targets.some(target => contains(target, {from: from + index, to: from + end}));
		const isCapitalised = /^\p{Ll}+$/u.test(old + fresh) && /^\p{Lu}/u.test(found);
		return isPartOfName || isTarget || isRetiredAt(note, from + index)
			? []
			: [{from: index, to: end, text: isCapitalised ? capitalize(fresh) : fresh}];
	});
	return splices.length > 0 ? applySplices(source, splices) : undefined;
}

function swapOf(old: readonly Token[], fresh: readonly Token[]): Swap | undefined {
	const [was = '', is = ''] = [old, fresh].map(tokens => tokens.map(({text}) => text).join(' '));
	return was !== '' && is !== '' && was.toLowerCase() !== is.toLowerCase() ? {old: was, fresh: is} : undefined;
}

/** The next term, with the rest of its name if it is one of several words. */
function valueAfter(tokens: readonly Token[], place: number): Token[] {
	const rest = tokens.slice(place + 1);
	const words = rest.slice(
		Math.max(
			0,
			rest.findIndex(({isTerm}) => isTerm),
		),
	);
	const [first] = words;
	if (!first?.isTerm) return [];
	const length = isLiteral(first) ? words.findIndex(token => !isLiteral(token)) : 1;
	return length === -1 ? words : words.slice(0, length);
}

function lastValueLike(old: Token | undefined, tokens: readonly Token[]): Token[] {
	const isAlike = (token: Token): boolean => token.isTerm && (old?.kind === 'number') === (token.kind === 'number');
	const literal = old && isLiteral(old) ? tokens.findLastIndex(token => isAlike(token) && isLiteral(token)) : -1;
	const end = literal === -1 ? tokens.findLastIndex(isAlike) : literal;
	const start = literal === -1 ? end : tokens.slice(0, end).findLastIndex(token => !isLiteral(token)) + 1;
	return end === -1 ? [] : tokens.slice(start, end + 1);
}
