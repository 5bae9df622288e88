import type {Draft} from '../kb/draft.ts';
import {type IndexEntry, indexEntries} from '../kb/index-entries.ts';
import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';
import {memoize} from '../support/memoize.ts';

export type Listing = {readonly index: Note; readonly entry: IndexEntry};

/** The first index line that says something about a note. */
export function listingOf(draft: Draft, note: Note): Listing | undefined {
	return listingsIn(draft).get(note);
}

/** All that an index says beside its entries. */
export function proseOf(index: Note): Range[] {
	const entries = indexEntries(index);
	return [0, ...entries.map(({to}) => to)]
		.map((from, place) => ({from, to: entries[place]?.from ?? index.text.length}))
		.filter(({from, to}) => from < to);
}

const listingsIn = memoize((draft: Draft) => {
	const listings = new Map<Note, Listing>();
	for (const index of draft.indexes) {
		for (const entry of indexEntries(index)) {
			const note = draft.resolver.noteAt(entry.link, index.path);
			if (note && entry.hook !== '' && !listings.has(note)) listings.set(note, {index, entry});
		}
	}
	return listings;
});
