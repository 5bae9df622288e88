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
import {valueAfter} from './value-words.ts';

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

/** The passage with the new value wherever the old one stands by itself, or nothing if it stands nowhere. */
export function applySwap(note: Note, range: Range, swap: Swap): string | undefined {
	const splices = findSwapPlaces(note, range, swap);
	return splices.length > 0 ? applySplices(note.text.slice(range.from, range.to), splices) : undefined;
}

/** A splice for each place where the old value stands by itself. Their positions count from the start of the range. */
export function findSwapPlaces(note: Note, {from, to}: Range, {old, fresh}: Swap): Splice[] {
	const source = note.text.slice(from, to);
	// The target of a link is a name, and not a statement.
	const targets = [
		...note.links.filter(({form}) => form !== 'markdown'),
		...findMarkPairs(note.text, {kind: 'paragraph', content: {from, to}}).flatMap(pair =>
			pair.kind === 'link' ? pair.closing : [],
		),
	];
	return [...source.matchAll(patternOfValue(old))].flatMap(({0: found, index}): Splice[] => {
		const end = index + found.length;
		const isPartOfName =
			/\w[-_./]$/.test(source.slice(0, index)) ||
			/^[_./]\w/.test(source.slice(end)) ||
			(/\D$/.test(old) && /^-\w/.test(source.slice(end)));
		const isTarget = targets.some(target => contains(target, {from: from + index, to: from + end}));
		const isCapitalised = /^\p{Ll}+$/u.test(old + fresh) && /^\p{Lu}/u.test(found);
		const text = withoutRepeats(isCapitalised ? capitalize(fresh) : fresh, source.slice(0, index), source.slice(end));
		return isPartOfName || isTarget || isRetiredAt(note, from + index) ? [] : [{from: index, to: end, text}];
	});
}

/** A new value may open or close with a word that already stands beside its place, as "Docker Swarm" does for "Compose". */
function withoutRepeats(value: string, before: string, after: string): string {
	const words = value.split(' ');
	const isSame = (word = '', neighbour = ''): boolean => word.toLowerCase() === neighbour.toLowerCase();
	if (words.length > 1 && isSame(words[0], /([\p{L}\p{N}]+)[\s*`]+$/u.exec(before.slice(-80))?.[1])) words.shift();
	if (words.length > 1 && isSame(words.at(-1), /^[\s*`]+([\p{L}\p{N}]+)/u.exec(after)?.[1])) words.pop();
	return words.join(' ');
}

export function swapOf(old: readonly Token[], fresh: readonly Token[]): Swap | undefined {
	const [was = '', is = ''] = [old, fresh].map(tokens => tokens.map(({text}) => text).join(' '));
	return was !== '' && is !== '' && was.toLowerCase() !== is.toLowerCase() ? {old: was, fresh: is} : undefined;
}

/** Whether a word is one of a value's, and not only inside one. Some scripts put no space between words. */
export function isWordOf(value: string, {text}: Token): boolean {
	return /[\p{LC}\d]/u.test(text) ? ` ${value} `.includes(` ${text} `) : value.includes(text);
}
