import type {Note} from '../note/note.ts';
import type {Day} from '../support/days.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import type {Decision} from './decisions.ts';
import type {Draft} from './draft.ts';
import type {Edit} from './edits.ts';
import {sharedFolderOf} from './kb.ts';

/** Whether a note's words may change at all. Its locked sections must still be left as they are. */
export function isEditable(note: Note, draft: Draft): boolean {
	const isBroken = note.frontmatter?.problem !== undefined;
	const lacksFrontmatter = draft.kb.layout.isManaged && note.role === 'note' && !note.frontmatter;
	return !note.unwritable && !note.fields.pinned && !isBroken && !lacksFrontmatter;
}

/** Whether a stage may change a note's words today. The winner of a conflict is left alone for the day. */
export function mayRewrite(note: Note, draft: Draft, today: Day): boolean {
	const {decisions} = draft.kb;
	const isSettled =
		!decisions.isEmpty && note.lastChanged === today && decisions.has('settled', settled(note, today).key);
	return isEditable(note, draft) && !isSettled;
}

/** Whether a stage may merge, split or prune a note today. */
export function mayRemove(note: Note, draft: Draft, today: Day): boolean {
	return mayRewrite(note, draft, today) && note.locked.length === 0;
}

/** Remembering the day, rather than holding the note for one run, means that a second run changes nothing either. */
export function settled(note: Note, today: Day): Decision {
	return {kind: 'settled', key: digest(note.path, today)};
}

/** Why the state of the folder keeps some edits for a person, as a sentence, or nothing if it does not. */
export function whyFolderNeedsPerson(draft: Draft, edits: readonly Edit[]): string | undefined {
	if (draft.kb.surroundings.client === 'codex') return 'Codex takes any change to its memory for your wish.';
	const shared = sharedFolderOf(draft.kb);
	if (shared && edits.some(({path}) => path.startsWith(shared))) return `${shared} is shared with colleagues.`;
	const named = namedInConflicts(draft);
	const path = edits.find(edit => (edit.kind === 'move' || edit.kind === 'delete') && named.has(edit.path))?.path;
	return path && `${named.get(path)} names ${path}, and has git conflict markers.`;
}

/** The notes that a file with conflict markers links to, each with that file's path. Its links cannot follow them. */
const namedInConflicts = memoize(
	(draft: Draft) =>
		new Map(
			[...draft.indexes, ...draft.notes]
				.filter(file => file.unwritable && file.hasConflictMarkers)
				.flatMap(file => file.links.map(link => [draft.resolver.noteAt(link, file.path)?.path, file.path])),
		),
);
