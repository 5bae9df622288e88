import {cosine, meaningText} from '../compare/neighbours/by-meaning.ts';
import {tokenize} from '../language/tokenize.ts';
import type {Meaning} from '../meaning/meaning.ts';
import type {Note} from '../note/note.ts';

/** A note's opening takes ten times as long to read as its headline, so a larger KB is read by headlines alone. */
const maxNotesReadInFull = 1000;

/** Notes much further off than the nearest only share its general subject. */
const minShareOfBest = 0.75;

/** The cosine between a query and each note: with its headline or its opening, whichever is closer. Nonsense gets none. */
export async function similaritiesTo(
	query: string,
	notes: readonly Note[],
	meaning: Meaning,
): Promise<Map<Note, number>> {
	const wanted = tokenize(query).some(({isTerm}) => isTerm) && (await meaning.embedQuery(query));
	if (!wanted) return new Map();
	const openings = notes.length <= maxNotesReadInFull ? notes.map(meaningText) : [];
	const vectors = await meaning.embed([...notes.map(headlineText), ...openings]);
	const cosines = vectors.map(vector => cosine(wanted, vector));
	return new Map(notes.map((note, index) => [note, Math.max(cosines[index] ?? 0, cosines[notes.length + index] ?? 0)]));
}

/** The notes that are closer than chance would put them. The more notes there are, the closer the luckiest one comes. */
export function nearestOf(closeness: ReadonlyMap<Note, number>): Note[] {
	const chance = Math.min(0.35, Math.max(0.25, 0.2 + 0.05 * Math.log10(closeness.size)));
	const best = [...closeness.values()].reduce((a, b) => Math.max(a, b), 0);
	const least = Math.max(chance, best * minShareOfBest);
	return [...closeness].flatMap(([note, value]) => (value >= least ? note : []));
}

function headlineText(note: Note): string {
	return `${note.title}. ${note.fields.description ?? note.body.trim().slice(0, 200)}`;
}
