import {tokenize} from '../../language/tokenize.ts';
import {idOf, keyOf, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {remember} from '../../support/result-cache.ts';
import {descriptionOf, languageOf, statementsOf} from '../statements.ts';
import {neighbourSearch} from '../thresholds.ts';

/** The ids of the significant words in a note's body, identifiers, description and file name, and how often each stands there. */
export type Profile = {readonly terms: readonly number[]; readonly counts: readonly number[]};

export const profileOf = memoize((note: Note): Profile => {
	let terms: Profile['terms'] | undefined;
	// Ids last for one run, so it is their keys that are kept.
	const {keys, counts} = remember('terms', [note], '', () => {
		const counted = countTerms(note);
		terms = counted.terms;
		return {keys: terms.map(keyOf), counts: counted.counts};
	});
	return {terms: terms ?? keys.map(idOf), counts};
});

/** Room for one note's count of each term, all zero between notes. A map for each note takes three times as long. */
const tally: number[] = [];

function countTerms(note: Note): Profile {
	const terms: number[] = [];
	const count = ({id, isTerm}: Token): void => {
		if (!isTerm) return;
		while (tally.length <= id) tally.push(0);
		if (tally[id] === 0) terms.push(id);
		tally[id] = (tally[id] ?? 0) + 1;
	};
	for (const {tokens} of statementsOf(note)) {
		for (const token of tokens) {
			count(token);
			if (token.kind === 'code') splitIdentifier(token).forEach(count);
		}
	}
	descriptionOf(note)?.tokens.forEach(count);
	const inName = tokenize(note.stem.replace(/[_-]/g, ' '), languageOf(note));
	inName.filter(({text}) => text !== note.fields.type).forEach(count);
	const counts = terms.map(id => tally[id] ?? 0);
	for (const id of terms) tally[id] = 0;
	return {terms: terms.slice(), counts};
}

/** The ids of the significant words of a note's body, or else of its description, sorted. Link targets are not among them. */
export const wordIdsOf = memoize((note: Note): Int32Array => {
	const ids = new Set<number>();
	for (const {tokens} of statementsOf(note)) for (const {id, isTerm} of tokens) if (isTerm) ids.add(id);
	return new Int32Array(ids.size > 0 ? [...ids] : (descriptionOf(note)?.termIds ?? [])).sort();
});

/** The share of the smaller note's significant words that the other has too. */
export function overlapOf(a: Note, b: Note): number {
	return remember('overlaps', [a, b], '', () => {
		const mine = wordIdsOf(a);
		const theirs = wordIdsOf(b);
		return countCommon(mine, theirs) / Math.max(1, Math.min(mine.length, theirs.length));
	});
}

/** How many ids two sorted lists have in common. */
export function countCommon(a: ArrayLike<number>, b: ArrayLike<number>): number {
	let count = 0;
	for (let i = 0, j = 0; i < a.length && j < b.length; ) {
		const x = a[i] ?? 0;
		const y = b[j] ?? 0;
		if (x === y) count++;
		if (x <= y) i++;
		if (y <= x) j++;
	}
	return count;
}

/** The words inside an identifier or path, so that `retry_queue` is near a note about the retry queue. */
export const splitIdentifier = memoize((code: Token): readonly Token[] => {
	const words = code.text
		.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
		.toLowerCase()
		.match(/[a-z]{3,}/g);
	return words
		? tokenize(words.slice(0, neighbourSearch.maxWordsOfIdentifier).join(' ')).filter(
				({isTerm, id}) => isTerm && id !== code.id,
			)
		: [];
});
