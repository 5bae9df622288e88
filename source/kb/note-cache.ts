import type {Note} from '../note/note.ts';
import {holdsSecret} from '../secrets/files.ts';
import {digest} from '../support/hash.ts';
import {ResultCache} from '../support/result-cache.ts';

/** What pure functions have worked out about a KB's notes. Of a note with a secret it stores no text. */
export function openNoteCache(root: string): ResultCache<Note> {
	return new ResultCache(root, {keyOf, isPrivate: holdsSecret});
}

/** Of the mtime only the day counts, and only in a note with no date, so that a checkout does not empty the cache. */
function keyOf(note: Note): string {
	const {path, origin, role, format, unwritable, entry, lastChanged, text} = note;
	return digest(JSON.stringify([path, origin, role, format, unwritable, entry]), lastChanged, text);
}
