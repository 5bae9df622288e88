import {tokenize} from '../../language/tokenize.ts';
import {idOf, keyOf, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {remember} from '../../support/result-cache.ts';
import {descriptionOf, languageOf, statementsOf} from '../statements.ts';
import {neighbourSearch} from '../thresholds.ts';
import {type Profile, TermTally} from './term-tally.ts';

const tally = new TermTally();

/** The significant words in a note's body, identifiers, description and file name. */
export const profileOf = memoize((note: Note): Profile => {
	let terms: Profile['terms'] | undefined;
	// Ids last for one run, so it is their keys that are kept.
	const {keys, counts} = remember('terms', [note], '', () => {
		const counted = countAllTerms(note);
		terms = counted.terms;
		return {keys: terms.map(keyOf).join('\n'), counts: counted.counts};
	});
	return {terms: terms ?? keys.split('\n', counts.length).map(idOf), counts};
});

function countAllTerms(note: Note): Profile {
	for (const {tokens} of statementsOf(note)) {
		for (const token of tokens) {
			tally.add(token);
			if (token.kind === 'code') tally.addAll(splitIdentifier(token));
		}
	}
	tally.addAll(descriptionOf(note)?.tokens ?? []);
	const inName = tokenize(note.stem.replace(/[_-]/g, ' '), languageOf(note));
	tally.addAll(inName.filter(({text}) => text !== note.fields.type));
	return tally.take();
}

/** The ids of the significant words of a note's body, or else of its description, sorted. Link targets are not among them. */
export const wordIdsOf = memoize((note: Note): Int32Array => {
	for (const {tokens} of statementsOf(note)) tally.addAll(tokens);
	const {terms} = tally.take();
	return new Int32Array(terms.length > 0 ? terms : (descriptionOf(note)?.termIds ?? [])).sort();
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
