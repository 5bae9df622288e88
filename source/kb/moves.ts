import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import type {Draft} from './draft.ts';

/** The moves, merges and splits that links must follow. Notes are named by origin. */
export type Moves = {
	/** The notes that moved, went or lost a name. */
	readonly affected: ReadonlySet<string>;
	/** Those among them that another note absorbed. */
	readonly merged: ReadonlySet<string>;
	/** For each note that was split, the path of the new note that holds each heading. */
	readonly sections: ReadonlyMap<string, ReadonlyMap<string, string>>;
	/** The note that each of those paths was part of. */
	readonly partOf: ReadonlyMap<string, string>;
	/** For each new note whose text comes from another folder, the path of the file that held it. */
	readonly writtenIn: ReadonlyMap<string, string>;
};

export type Change = Moves & {readonly before: Draft; readonly after: Draft};

/** A link that may have to change. */
export type TracedLink = {
	readonly link: Link;
	/** The path of the file that held it before. */
	readonly source: string;
	/** The note that it led to, if any. */
	readonly target: Note | undefined;
	/** The note that it must lead to now, if any is left. */
	readonly survivor: Note | undefined;
	/** The same note, if a split gave it the link's `#part`. */
	readonly section: Note | undefined;
};

/** Whether a link that reached a note may no longer reach what became of it. */
export function losesName(old: Note, edited: Note | undefined): boolean {
	if (edited?.path !== old.path) return true;
	const names = new Set(namesOf(edited));
	return namesOf(old).some(name => name !== undefined && !names.has(name));
}

function namesOf(note: Note): (string | undefined)[] {
	return [note.fields.name, note.title, ...note.fields.aliases];
}
