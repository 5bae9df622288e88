import {wordIdsOf} from '../../compare/neighbours/profile.ts';
import type {Pair} from '../../compare/pair.ts';
import type {Note} from '../../note/note.ts';
import {addTo, groupBy} from '../../support/collections.ts';
import type {Part} from './parts.ts';

const rivalsByScore = 2;
const rivalsBySimilarity = 1;
const rivalsByRareWords = 2;

/** A word in more notes than this does not point at any one of them. */
const maxHolders = 8;

/** A shared word counts for one over the number of its holders, so this is more than any one word gives by chance. */
const minRareScore = 0.55;

/**
 * Finds the notes most likely to contradict a part: its most suspect neighbours, the most alike, and those that share
 * its rarest words. The last finds one sentence about the same thing in a note that is otherwise about something else.
 */
export function rivalFinder(parts: readonly Part[], pairs: readonly Pair[]): (part: Part) => Part[] {
	const partsByFile = groupBy(parts, ({file}) => file);
	const pairsByNote = new Map<Note, Pair[]>();
	for (const pair of pairs) for (const note of pair.notes) addTo(pairsByNote, note, pair);
	const holders = new Map<number, Note[]>();
	for (const file of partsByFile.keys())
		if (file.role !== 'index') for (const word of wordIdsOf(file)) addTo(holders, word, file);

	return ({file}) => {
		const own = pairsByNote.get(file) ?? [];
		const mostAlike = own.toSorted((a, b) => b.similarity - a.similarity).slice(0, rivalsBySimilarity);
		const neighbours = [...own.slice(0, rivalsByScore), ...mostAlike].map(({notes: [a, b]}) => (a === file ? b : a));
		const others = sharingRareWords(file, holders).filter(note => !neighbours.includes(note));
		return [...neighbours, ...others.slice(0, rivalsByRareWords)].flatMap(note => partsByFile.get(note)?.[0] ?? []);
	};
}

/** Those with the most and the rarest first. */
function sharingRareWords(note: Note, holders: ReadonlyMap<number, readonly Note[]>): Note[] {
	const scores = new Map<Note, number>();
	for (const word of note.role !== 'index' ? wordIdsOf(note) : []) {
		const notes = holders.get(word) ?? [];
		if (notes.length > maxHolders) continue;
		for (const other of notes) if (other !== note) scores.set(other, (scores.get(other) ?? 0) + 1 / notes.length);
	}
	return [...scores]
		.filter(([, score]) => score >= minRareScore)
		.sort(([, a], [, b]) => b - a)
		.map(([other]) => other);
}
