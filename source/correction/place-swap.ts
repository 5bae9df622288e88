// The old value may stand in a passage more than once, or in a place where swapping it is not enough.

import {commonEnds} from '../compare/claims/alignment.ts';
import type {Language} from '../language/languages.ts';
import {hasId, hasKind, type Token} from '../language/tokens.ts';
import {findMarkPairs} from '../note/marks.ts';
import {applySplices, contains, type Range} from '../note/splice.ts';
import type {Passage} from './passages.ts';
import {readWords} from './read-words.ts';
import type {Change} from './stated-swap.ts';
import {findSwapPlaces, isWordOf} from './swap.ts';

/** The words on either side of a value. */
export type Sides = {readonly before: readonly Token[]; readonly after: readonly Token[]};

/** A passage with the new value. The sides are those of the first place that changes. */
export type Placed = Sides & {readonly text: string; readonly isSure: boolean};

/** Puts the new value where the passage lines up best with the claim, or nowhere if the old one does not stand by itself. */
export function placeSwap(passage: Passage, change: Change, language: Language): Placed | undefined {
	const source = passage.note.text.slice(passage.from, passage.to);
	const claimed = sidesOfClaim(change);
	// A cut may fall inside a code span.
	const read = (text: string): Token[] => readWords(text.replaceAll('`', ''), language);
	const places = findSwapPlaces(passage.note, passage, change).map(splice => {
		const [before, after] = [read(source.slice(0, splice.from)), read(source.slice(splice.to))];
		return {
			splice,
			before,
			after,
			score: countSame(before.toReversed(), claimed.before.toReversed()) + countSame(after, claimed.after),
		};
	});
	const topScore = Math.max(...places.map(({score}) => score));
	const best = places.filter(({score}) => score === topScore);
	const [place] = best;
	if (!place) return undefined;

	const isSure =
		best.length === 1 &&
		!isInList(place, change.old) &&
		!leavesPartOfName(passage, place, claimed, change.old) &&
		!countsSomethingElse(place, claimed, change.old) &&
		!isNamedByAddress(passage, place.splice, change.old);
	const text = applySplices(
		source,
		best.map(({splice}) => splice),
	);
	return {before: place.before, after: place.after, text, isSure};
}

/** The words on either side of the claim's new value. */
export function sidesOfClaim({claim, fresh}: Change): Sides {
	const isValue = (token: Token): boolean => token.isTerm && isWordOf(fresh, token);
	return {before: claim.slice(0, claim.findIndex(isValue)), after: claim.slice(claim.findLastIndex(isValue) + 1)};
}

function countSame(a: readonly Token[], b: readonly Token[]): number {
	return commonEnds(a, b).start;
}

/** One of several like values, as in "9.3 9.4 9.5" or "Jenkins and Travis", is not the value that the sentence replaces. */
function isInList({before, after}: Sides, old: string): boolean {
	const shape = shapeOf(old);
	return [before.toReversed(), after].some(side => {
		const distance = side.findIndex(token => token.text !== ',' && !hasKind([token], 'and', 'or'));
		const [neighbour, next] = side.slice(distance, distance + 2);
		if (!neighbour?.isTerm || shapeOf(neighbour.text) !== shape) return false;
		if (shape !== 'word') return shape === 'number' || distance > 0;
		// Any clause may open with a plain word, so one counts only between a separator and the end of its phrase.
		return distance > 0 && !next?.isTerm && !hasKind(next ? [next] : [], 'the', 'a', 'is', 'it');
	});
}

function shapeOf(value: string): 'number' | 'name' | 'word' {
	if (/^v?\d/.test(value)) return 'number';
	return /^\p{Ll}+$/u.test(value) ? 'word' : 'name';
}

/** Of "MySQL 5.7" and "Skoda Octavia", the rest goes with the old value. A title has capitals for other reasons. */
function leavesPartOfName({kind}: Passage, {after: [next]}: Sides, claimed: Sides, old: string): boolean {
	if (!next?.isTerm) return false;
	const isPart = next.kind === 'number' || (/^\p{Lu}/u.test(next.text) && kind !== 'summary');
	return shapeOf(old) === 'name' && isPart && !hasId([...claimed.before, ...claimed.after], next.id);
}

/** "10 jobs" is not corrected by "16 workers", nor "30 seconds" by "2 minutes". */
function countsSomethingElse({after: [mine]}: Sides, {after: [theirs]}: Sides, old: string): boolean {
	return /^[\d.,]+$/.test(old) && mine?.isTerm === true && theirs?.isTerm === true && mine.id !== theirs.id;
}

/** A link whose address names the old value would still lead there. That of a note is only the name of its file. */
function isNamedByAddress({note: {text}, from, to}: Passage, place: Range, old: string): boolean {
	const link = findMarkPairs(text, {kind: 'paragraph', content: {from, to}}).find(
		pair => pair.kind === 'link' && contains(pair, {from: from + place.from, to: from + place.to}),
	);
	const address = link ? text.slice(link.closing.from, link.closing.to) : '';
	const fold = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
	return !/^\]\((?!\w+:)[^)]*\.md[#)]/.test(address) && fold(address).includes(fold(old));
}
