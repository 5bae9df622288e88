import {tokenize} from '../../language/tokenize.ts';
import {type Token, vocabularySize} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {none} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {descriptionOf, languageOf, sortedIds, statementsOf} from '../statements.ts';

/** A note as a bag of words, in the compact form that comparing many notes needs. */
export type Profile = {
	/** The ids of the significant words of its body, description, file name and identifiers, each once. */
	readonly terms: Int32Array;
	/** How often each of `terms` occurs, damped. */
	readonly frequencies: Float32Array;
};

/** Counts terms by their id. It is all zeros between notes. */
let tally = new Int32Array();

export const profileOf = memoize((note: Note): Profile => {
	const occurrences = occurrencesIn(note);
	if (tally.length < vocabularySize()) tally = new Int32Array(vocabularySize() * 2);
	const distinct: number[] = [];
	for (const id of occurrences) {
		if (tally[id] === 0) distinct.push(id);
		tally[id] = (tally[id] ?? 0) + 1;
	}

	// Node cuts small buffers from a shared pool, which is far cheaper than an array with memory of its own.
	const {buffer, byteOffset} = Buffer.allocUnsafe(distinct.length * 8);
	const terms = new Int32Array(buffer, byteOffset, distinct.length);
	const frequencies = new Float32Array(buffer, byteOffset + terms.byteLength, distinct.length);
	distinct.forEach((id, place) => {
		terms[place] = id;
		frequencies[place] = 1 + Math.log(tally[id] ?? 1);
		tally[id] = 0;
	});
	return {terms, frequencies};
});

/** The ids of the significant words of a note's body, or else of its description, sorted. Link targets are not among them. */
export const wordIdsOf = memoize((note: Note): readonly number[] => {
	const tokens: Token[] = [];
	for (const statement of statementsOf(note)) for (const token of statement.tokens) tokens.push(token);
	const inBody = sortedIds(tokens);
	return inBody.length > 0 ? inBody : sortedIds(descriptionOf(note)?.tokens ?? none);
});

/** How many ids two sorted lists have in common. */
export function countCommon(a: readonly number[], b: readonly number[]): number {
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
export function partsOf(code: Token): readonly Token[] {
	if (!/[a-z]{3}/i.test(code.text)) return none;
	const words = code.text
		.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
		.toLowerCase()
		.match(/[a-z]{3,}/g);
	return words ? tokenize(words.slice(0, 12).join(' ')).filter(({isTerm, id}) => isTerm && id !== code.id) : none;
}

function occurrencesIn(note: Note): number[] {
	const ids: number[] = [];
	for (const {tokens} of statementsOf(note)) {
		for (const token of tokens) {
			if (token.isTerm) ids.push(token.id);
			if (token.kind === 'code') for (const part of partsOf(token)) ids.push(part.id);
		}
	}
	for (const {isTerm, id} of descriptionOf(note)?.tokens ?? none) if (isTerm) ids.push(id);
	for (const {isTerm, id, text} of tokenize(note.stem.replace(/[_-]/g, ' '), languageOf(note)))
		if (isTerm && text !== note.fields.type) ids.push(id);
	return ids;
}
