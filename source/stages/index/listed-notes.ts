import type {Draft} from '../../kb/draft.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import {cached} from '../../support/result-cache.ts';

/** One link is a reference. It takes two to make a list. */
const minHubLinks = 2;

/** The notes that some index names, in an entry or anywhere else, and those that it reaches through hubs. */
export const listedNotes = memoize((draft: Draft): ReadonlySet<Note> => {
	const listed = new Set(draft.indexes.flatMap(index => targetsOf(draft, index)));
	for (const note of namedByStem(draft)) listed.add(note);
	if (draft.noteFiles.every(note => listed.has(note)) && draft.reminders.length === 0) return listed;
	// The loop also visits what it adds, so a hub may lead to another.
	for (const note of listed) if (isHub(draft, note)) for (const target of targetsOf(draft, note)) listed.add(target);
	return listed;
});

function targetsOf({resolver}: Draft, note: Note): Note[] {
	return note.links.flatMap(link => resolver.noteAt(link, note.path) ?? []);
}

/** A hand-kept index may name `feedback_tests` with no link and no extension. */
function namedByStem({kb, noteFiles: notes, indexes}: Draft): Note[] {
	if (kb.layout.isManaged) return [];
	const words = new Set(indexes.flatMap(({text}) => text.match(/[\p{L}\p{N}_-]+/gu) ?? []));
	return notes.filter(({stem}) => /[_-]/.test(stem) && words.has(stem));
}

/** A hub has a list of notes, or is mostly links. Where dream links related notes itself, it must be both. */
function isHub(draft: Draft, note: Note): boolean {
	if (note.links.length < minHubLinks || new Set(targetsOf(draft, note)).size < minHubLinks) return false;
	const {hasList, isMostlyLinks} = shapeOf(note);
	return draft.kb.layout.isManaged ? hasList && isMostlyLinks : hasList || isMostlyLinks;
}

const shapeOf = cached('hubs', (note: Note) => {
	const hasList = indexEntries(note).length >= minHubLinks;
	const claims = note.claims.filter(({block}) => block.kind !== 'heading');
	const linking = new Set(note.links.flatMap(({from}) => rangeAt(claims, from) ?? []));
	return {hasList, isMostlyLinks: linking.size > claims.length / 2};
});
