import type {Draft} from '../../kb/draft.ts';
import {type Edit, rewrite} from '../../kb/edits.ts';
import {homeOfNewEntries} from '../../kb/entries/append-entry.ts';
import {FileNamer} from '../../kb/new-notes.ts';
import type {Note} from '../../note/note.ts';
import {changeFields, type Removal, updatedField} from '../../pass/proposal.ts';
import {groupBy, maxBy} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import type {Capture} from './capture.ts';
import {EntryPlacer, fitsEntry} from './place-entries.ts';
import {type Destination, ItemSorter} from './sort-item.ts';
import {additionTo, newNoteFor} from './write-item.ts';

/** An item with the note that holds it afterwards, and the edits that put it there. */
export type Placed = Capture & {
	readonly kind: Destination['kind'] | 'expired';
	/** Set for an item that waits for a person. It follows "It". */
	readonly reason?: string;
	/** It waits because its file of entries is full. */
	readonly lacksRoom?: boolean;
	readonly note: Note;
	readonly edits: readonly Edit[];
	readonly removes: readonly Removal[];
	readonly sources?: readonly string[];
};

export function placeItems(draft: Draft, captures: readonly Capture[], today: Day): Placed[] {
	const sorter = new ItemSorter(draft, today);
	const namer = new FileNamer(draft);
	// Repeats across files are left to merge, so that each file can be taken in without the others.
	const repeats = groupBy(captures, ({file, words}) => `${file.path}\n${words.text}`);
	const sorted = [...repeats.values()].flatMap(all => {
		const latest = maxBy(all, ({day}) => Date.parse(day));
		return latest ? {all, latest, destination: sorter.sort(latest)} : [];
	});

	// A note gets one date, the same in every proposal, so that any of them can be accepted together.
	const days = new Map<Note, Day>();
	for (const {latest, destination} of sorted)
		if ('note' in destination && latest.day > (days.get(destination.note) ?? ''))
			days.set(destination.note, latest.day);
	const redate = (note: Note): ReturnType<typeof changeFields> | undefined => {
		const day = days.get(note) ?? today;
		return sorter.mayRedate(note, day) ? changeFields(note, updatedField(note, day, draft.kb.layout)) : undefined;
	};

	const home = homeOfNewEntries(draft, sorted.length);
	const placer = home && new EntryPlacer(home);
	const placementOf = (capture: Capture, destination: Destination): Omit<Placed, keyof Capture> => {
		if ('note' in destination) {
			const {kind, note} = destination;
			const dated = redate(note);
			const splices = [...(dated?.splices ?? []), ...(kind === 'join' ? [additionTo(note, capture.words)] : [])];
			// A note with no date goes by its mtime, which only an item of today may move.
			const isChanged = splices.length > 0 || (dated !== undefined && days.get(note) === today);
			return {kind, note, edits: isChanged ? [rewrite(note, splices)] : [], removes: dated?.removes ?? []};
		}
		// Claude Code can be told of a note, where the other clients would never read it.
		const mayBeNote = home?.memory.client === 'Claude Code' && draft.kb.file === undefined;
		const isReady = destination.kind === 'new';
		if (placer && (fitsEntry(capture) || !mayBeNote)) return {...destination, ...placer.addEntry(capture, isReady)};
		const note = newNoteFor(draft, capture, namer);
		const creation: Edit = {
			kind: 'create',
			path: note.path,
			text: note.text,
			role: 'note',
			writtenIn: capture.file.path,
		};
		if (placer) return {...destination, ...placer.addLink(note, creation, isReady)};
		const written = {note, edits: [creation], removes: []};
		const isDoomed = destination.kind === 'new' && draft.kb.layout.isManaged && sorter.isPrunable(note);
		return isDoomed ? {...written, kind: 'expired', reason: 'would be pruned at once'} : {...written, ...destination};
	};

	return sorted.flatMap(({all, latest, destination}) => {
		const placement = placementOf(latest, destination);
		return all.map(capture => ({...capture, ...placement}));
	});
}
