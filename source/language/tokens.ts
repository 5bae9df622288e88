import {memoizeText} from '../support/memoize.ts';
import {stemOfWord} from './stems.ts';
import type {ListName} from './word-lists.ts';
import {entriesOf} from './word-lists.ts';
import type {Grammar} from './words/grammar.ts';

/** `code` is a code span, path, URL or identifier. The kinds that come from a grammar are function words. */
export type TokenKind = 'word' | 'name' | 'number' | 'code' | 'link' | 'symbol' | 'comma' | 'stop' | keyof Grammar;

/** One word. Equal words share one token. */
export type Token = {
	readonly text: string;
	/** What it is compared by: a stem, a literal in lower case, or the kind of a function word. */
	readonly key: string;
	/** Tokens with the same key have the same small number. */
	readonly id: number;
	readonly kind: TokenKind;
	/** A significant word: a `word`, `name`, `number` or `code`. */
	readonly isTerm: boolean;
	/** The same token where a capital says nothing, at the start of a sentence. */
	readonly asOpening?: Token;
};

const ids = new Map<string, number>();
const keys: string[] = [];

/** Ids are given out as words are met, so they differ from run to run, and no result may depend on their order. */
export function idOf(key: string): number {
	const id = ids.get(key) ?? ids.size;
	if (id === keys.length) {
		ids.set(key, id);
		keys.push(key);
	}
	return id;
}

export function keyOf(id: number): string {
	return keys[id] ?? '';
}

/** Every id so far is below this number. */
export function countTokenIds(): number {
	return ids.size;
}

/** A number, name, path or other exact value, which no rewording may change. */
export function isLiteral({kind}: Token): boolean {
	return kind === 'name' || kind === 'number' || kind === 'code';
}

export function hasKind(tokens: readonly Token[], ...kinds: readonly TokenKind[]): boolean {
	return tokens.some(({kind}) => kinds.includes(kind));
}

export function hasId(tokens: readonly Token[], id: number): boolean {
	return tokens.some(token => token.id === id);
}

/** Whether each of two runs of words has a term that the other lacks. */
export function eachHasOwnTerm(a: readonly Token[], b: readonly Token[]): boolean {
	return a.some(({isTerm, id}) => isTerm && !hasId(b, id)) && b.some(({isTerm, id}) => isTerm && !hasId(a, id));
}

/** How many things some words speak of. A name counts once, however many words it has. */
export function countEntities(tokens: readonly Token[]): number {
	let count = 0;
	let isInName = false;
	for (const {isTerm, kind} of tokens) {
		if (!isTerm) continue;
		if (kind !== 'name' || !isInName) count++;
		isInName = kind === 'name';
	}
	return count;
}

/** The stems of some English words, for comparing with `Token.key`. */
export function keySet(words: readonly string[]): ReadonlySet<string> {
	return new Set(words.map(word => stemOfWord(word, 'en')));
}

/** The stems of a word list's entries. */
export const keySetOf = memoizeText((list: ListName) => keySet(entriesOf(list).map(word => word.toLowerCase())));

/** Whether a token is some form of a word in a list. */
export function belongsTo(token: Token | undefined, list: ListName): boolean {
	return token !== undefined && keySetOf(list).has(token.key);
}

export function makeToken(text: string, key: string, kind: TokenKind, asOpening?: Token): Token {
	const isTerm = kind === 'word' || kind === 'name' || kind === 'number' || kind === 'code';
	// The prefix keeps the function word "is" apart from a stem that is spelt the same.
	const fullKey = isTerm ? key : `:${key}`;
	return {text, key: fullKey, id: idOf(fullKey), kind, isTerm, asOpening};
}
