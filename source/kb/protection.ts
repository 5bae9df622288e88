import type {Note} from '../note/note.ts';
import type {Day} from '../support/days.ts';
import {digest} from '../support/hash.ts';
import type {Decision} from './decisions.ts';
import type {Draft} from './draft.ts';

/** Whether a note's words may change at all. Its locked sections must still be left as they are. */
export function isEditable(note: Note, draft: Draft): boolean {
	const isBroken = note.frontmatter?.problem !== undefined;
	const lacksFrontmatter = draft.kb.layout.isManaged && note.role === 'note' && !note.entry && !note.frontmatter;
	return !note.unwritable && !note.fields.pinned && !isBroken && !lacksFrontmatter;
}

/** Whether a stage may change a note's words today. The winner of a conflict is left alone for the day. */
export function mayRewrite(note: Note, draft: Draft, today: Day): boolean {
	const {decisions} = draft.kb;
	const isSettled =
		!decisions.isEmpty && note.lastChanged === today && decisions.has('settled', settledDecision(note, today).key);
	return isEditable(note, draft) && !isSettled;
}

/** Whether a stage may merge, split or prune a note today. */
export function mayRemove(note: Note, draft: Draft, today: Day): boolean {
	return mayRewrite(note, draft, today) && note.locked.length === 0;
}

/** Remembering the day, rather than holding the note for one run, means that a second run changes nothing either. */
export function settledDecision(note: Note, today: Day): Decision {
	return {kind: 'settled', key: digest(note.path, today)};
}
