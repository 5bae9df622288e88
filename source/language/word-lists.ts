// A word list is a text whose entries are separated by a comma and a space. In a list that is read as a pattern, an
// entry may be a regular expression, such as `completed?`. A short line does not show its language, so the entries of
// all languages count in every note.
import {type Language, languages, vocabularies} from './languages.ts';
import type {WordLists} from './words/en.ts';

export type ListName = keyof WordLists;

export function splitList(list = ''): string[] {
	return list === '' ? [] : list.trim().split(/,\s+/);
}

export function entriesOf(name: ListName, among: readonly Language[] = languages): string[] {
	return among.flatMap(language => splitList(vocabularies[language].lists[name]));
}

/** A list whose entries read "from → to". */
export function mappingOf(name: ListName): ReadonlyMap<string, string> {
	const pairs = entriesOf(name).map(entry => entry.split(' → '));
	return new Map(pairs.map(([from = '', to = '']) => [from, to]));
}

/** The source of a group that matches any entry, to be put into a larger pattern. */
export function anyOf(name: ListName, among?: readonly Language[]): string {
	return `(?:${entriesOf(name, among).join('|')})`;
}

/** Matches a text that is one entry and nothing more. */
export function exactPattern(name: ListName, flags = 'i'): RegExp {
	return new RegExp(`^${anyOf(name)}$`, flags);
}

/** Matches an entry as whole words. `\b` knows only ASCII, so an entry that ends in another letter matches anywhere. */
export function wordPattern(name: ListName, flags = 'i'): RegExp {
	const entries = entriesOf(name);
	const unbounded = entries.filter(entry => /[^\0-\x7f]$/.test(entry));
	const bounded = entries.filter(entry => !unbounded.includes(entry));
	return new RegExp([String.raw`\b(?:${bounded.join('|')})\b`, ...unbounded].join('|'), flags);
}
