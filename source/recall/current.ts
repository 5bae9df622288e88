import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Note} from '../note/note.ts';
import {withoutRetiredText} from '../note/retired.ts';
import type {Hit} from './search.ts';

/** What an agent may be served as true now: no note that is history, and no retired passage. */
export function currentNotes(notes: readonly Note[]): Note[] {
	return notes.filter(note => !isSuperseded(note)).map(withoutRetiredText);
}

/** A search finds no retired passage, and lists a note that is history last, as a weak match. */
export async function searchCurrent(
	notes: readonly Note[],
	search: (notes: readonly Note[]) => Promise<Hit[]>,
): Promise<Hit[]> {
	const hits = await search(notes.map(withoutRetiredText));
	const history = hits.filter(({note}) => isSuperseded(note));
	return [...hits.filter(hit => !history.includes(hit)), ...history.map(hit => ({...hit, isStrong: false}))];
}
