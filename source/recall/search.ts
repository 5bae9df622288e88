import MiniSearch from 'minisearch';
import {splitIdentifier} from '../compare/neighbours/profile.ts';
import {languageOf} from '../compare/statements.ts';
import {detectLanguage} from '../language/detect-language.ts';
import type {Language} from '../language/languages.ts';
import {tokenize} from '../language/tokenize.ts';
import type {Meaning} from '../meaning/meaning.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {nearestOf, similaritiesTo} from './similarities.ts';

/** `isStrong` means that the note is plainly what was asked for, and not merely near it. */
export type Hit = {readonly note: Note; readonly score: number; readonly isStrong: boolean};

/** A note this close says much the same as the query. */
const strongCloseness = 0.6;

/** Sharing a word or two by accident must not outrank being about the same thing. */
const partialWeight = 0.25;

/** Ranks notes by words and, given the model, by meaning: the strong hits, then the others, each best first. */
export async function searchNotes(notes: readonly Note[], query: string, meaning?: Meaning): Promise<Hit[]> {
	const byWords = searchByWords(notes, query);
	if (!meaning) return byWords;
	const closeness = await similaritiesTo(query, notes, meaning);
	const hits = new Map(byWords.map(hit => [hit.note, hit]));
	for (const note of nearestOf(closeness)) if (!hits.has(note)) hits.set(note, {note, score: 0, isStrong: false});
	return ranked(
		[...hits.values()].map(({note, score, isStrong}) => {
			const cosine = Math.max(0, closeness.get(note) ?? 0);
			return {
				note,
				score: score * (isStrong ? 1 : partialWeight) + cosine,
				isStrong: isStrong || cosine >= strongCloseness,
			};
		}),
	);
}

/** Ranks notes by BM25 over their stems. A score is at most 1, and falls fast with each word that the note lacks. */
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

	const best = results[0]?.score ?? 1;
	const hits = results.flatMap(({id, score, terms}) => {
		const note = notes[id];
		const wanted = readings.get((note && languageOf(note)) ?? 'en') ?? [];
		const matched = wanted.filter(term => terms.includes(term)).length;
		const share = matched / wanted.length;
		return note && matched > 0 ? [{note, score: (score / best) * share ** 2, isStrong: share === 1}] : [];
	});
	return ranked(hits);
}

function ranked(hits: Hit[]): Hit[] {
	return hits.sort((a, b) => Number(b.isStrong) - Number(a.isStrong) || b.score - a.score);
}

function fieldsOf(note: Note): Record<string, string> {
	const {description = '', tags, aliases} = note.fields;
	const keysOf = (text: string): string => searchKeys(text, languageOf(note)).join('\n');
	return {
		titles: keysOf([note.entry ? '' : note.title, note.stem, note.stem.replace(/[_-]/g, ' '), ...aliases].join('\n')),
		about: keysOf([description, note.entry ? note.text.slice(0, note.bodyFrom) : '', ...tags].join('\n')),
		body: keysOf(note.body.replace(/^\s*[`~]{3,}.*/gm, '')),
	};
}

function searchKeys(text: string, language: Language | undefined): string[] {
	return tokenize(text, language)
		.flatMap(token => (token.kind === 'code' ? [token, ...splitIdentifier(token)] : token.isTerm ? [token] : []))
		.map(({key}) => key);
}
