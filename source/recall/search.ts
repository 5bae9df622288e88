import MiniSearch from 'minisearch';
import {detectLanguage, type Language} from '../compare/languages.ts';
import {partsOf} from '../compare/profile.ts';
import {languageOf} from '../compare/statements.ts';
import {tokenize} from '../compare/tokens.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';

/** `isStrong` means that the note is plainly what was asked for, and not merely near it. */
export type Hit = {readonly note: Note; readonly score: number; readonly isStrong: boolean};

/** Ranks notes by BM25 over their stems, best first. */
export function searchByWords(notes: readonly Note[], query: string): Hit[] {
	const index = new MiniSearch({
		fields: ['titles', 'about', 'body'],
		tokenize: text => text.split('\n'),
		processTerm: term => term || null,
	});
	index.addAll(notes.map((note, id) => ({id, ...fieldsOf(note)})));

	// A query is too short to show its language, so it is read in each one that the notes are in.
	const languages = unique([detectLanguage(query), ...notes.map(languageOf)].map(language => language ?? 'en'));
	const readings = new Map(
		languages.map(language => [
			language,
			unique(
				tokenize(query, language)
					.filter(({isTerm}) => isTerm)
					.map(({key}) => key),
			),
		]),
	);
	const results = index.search(unique([...readings.values()].flat()).join('\n'), {boost: {titles: 3, about: 2}});

	return results.flatMap(({id, score, terms}) => {
		const note = notes[id];
		const wanted = readings.get((note && languageOf(note)) ?? 'en') ?? [];
		const matched = wanted.filter(term => terms.includes(term)).length;
		return note && matched > 0 ? [{note, score, isStrong: matched === wanted.length}] : [];
	});
}

function fieldsOf(note: Note): Record<string, string> {
	const {description = '', tags, aliases} = note.fields;
	const keysOf = (text: string): string => searchKeys(text, languageOf(note)).join('\n');
	return {
		titles: keysOf([note.title, note.stem, note.stem.replace(/[_-]/g, ' '), ...aliases].join('\n')),
		about: keysOf([description, ...tags].join('\n')),
		body: keysOf(note.body.replace(/^\s*[`~]{3,}.*/gm, '')),
	};
}

function searchKeys(text: string, language: Language | undefined): string[] {
	return tokenize(text, language)
		.flatMap(token => (token.kind === 'code' ? [token, ...partsOf(token)] : token.isTerm ? [token] : []))
		.map(({key}) => key);
}
