import type {Note} from '../note/note.ts';
import {memoize} from '../support/memoize.ts';
import {descriptionOf, languageOf, statementsOf} from './statements.ts';
import {type Token, tokenize} from './tokens.ts';

/** A note as a bag of words, in the compact form that comparing many notes needs. */
export type Profile = {
	/** The ids of the significant words of its body, sorted. Link targets are not among them. */
	readonly words: Int32Array;
	/** The ids of those words, and of the words in its description, file name and identifiers, sorted. */
	readonly terms: Int32Array;
	/** How often each of `terms` occurs, damped. */
	readonly frequencies: Float32Array;
};

export const profileOf = memoize((note: Note): Profile => {
	const body: number[] = [];
	const around: number[] = [];
	for (const {tokens} of statementsOf(note)) {
		for (const token of tokens) {
			if (token.isTerm) body.push(token.id);
			if (token.kind === 'code') for (const part of partsOf(token)) around.push(part.id);
		}
	}
	const described = (descriptionOf(note)?.tokens ?? []).filter(({isTerm}) => isTerm).map(({id}) => id);
	const named = tokenize(note.stem.replace(/[_-]/g, ' '), languageOf(note)).filter(
		({isTerm, text}) => isTerm && text !== note.fields.type,
	);

	const all = new Int32Array(
		body.concat(
			around,
			described,
			named.map(({id}) => id),
		),
	).sort();
	const terms = withoutRepeats(all);
	const frequencies = new Float32Array(terms.length);
	for (let from = 0, to = 0, index = 0; from < all.length; from = to) {
		while (all[to] === all[from]) to++;
		frequencies[index++] = 1 + Math.log(to - from);
	}
	return {words: withoutRepeats(new Int32Array(body.length > 0 ? body : described).sort()), terms, frequencies};
});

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
export const partsOf = memoize((code: Token): Token[] => {
	const words =
		code.text
			.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
			.toLowerCase()
			.match(/[a-z]{3,}/g) ?? [];
	return tokenize(words.slice(0, 12).join(' ')).filter(({isTerm, id}) => isTerm && id !== code.id);
});

function withoutRepeats(sorted: Int32Array): Int32Array {
	let count = 0;
	const distinct = sorted.slice();
	for (const id of sorted) if (count === 0 || id !== distinct[count - 1]) distinct[count++] = id;
	return distinct.slice(0, count);
}
