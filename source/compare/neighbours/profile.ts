import {tokenize} from '../../language/tokenize.ts';
import type {Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {countEach} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {descriptionOf, languageOf, sortedIds, statementsOf, termsOf} from '../statements.ts';
import {neighbourSearch} from '../thresholds.ts';

/** How often each significant word stands in a note's body, description, file name and identifiers, by the word's id. */
export const profileOf = memoize((note: Note): ReadonlyMap<number, number> => {
	const inBody = tokensOf(note).flatMap(token => (token.kind === 'code' ? [token, ...splitIdentifier(token)] : token));
	const inName = tokenize(note.stem.replace(/[_-]/g, ' '), languageOf(note)).filter(
		({text}) => text !== note.fields.type,
	);
	return countEach(termsOf([...inBody, ...(descriptionOf(note)?.tokens ?? []), ...inName]).map(({id}) => id));
});

/** The ids of the significant words of a note's body, or else of its description, sorted. Link targets are not among them. */
export const wordIdsOf = memoize((note: Note): readonly number[] => {
	const inBody = sortedIds(tokensOf(note));
	return inBody.length > 0 ? inBody : sortedIds(descriptionOf(note)?.tokens ?? []);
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
export function splitIdentifier(code: Token): readonly Token[] {
	const words = code.text
		.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
		.toLowerCase()
		.match(/[a-z]{3,}/g);
	return words
		? tokenize(words.slice(0, neighbourSearch.maxWordsOfIdentifier).join(' ')).filter(
				({isTerm, id}) => isTerm && id !== code.id,
			)
		: [];
}

function tokensOf(note: Note): Token[] {
	return statementsOf(note).flatMap(({tokens}) => tokens);
}
