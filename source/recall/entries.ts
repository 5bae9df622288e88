import {headingsOver} from '../kb/entries/headings.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {compareText} from '../support/collections.ts';
import type {Day} from '../support/days.ts';
import {memoize} from '../support/memoize.ts';

/** By a note's path, what its repository refutes of it. */
export type Warnings = ReadonlyMap<string, readonly string[]>;

export type Preference = {readonly title: string; readonly content: string; readonly warnings?: readonly string[]};

export type Memory = Preference & {
	readonly note: string;
	readonly type: string;
	readonly updated: Day;
	/** Given so that a plan or an obsolete note is not taken for how things are. */
	readonly status?: string;
};

/** A pack, and the paths of the notes that its budget had no room for. */
export type Packed<Pack> = {readonly pack: Pack; readonly leftOut: readonly string[]};

export function isPreference({fields}: Note): boolean {
	return fields.type === 'user' || fields.type === 'preference';
}

export function isAlwaysRecalled({fields}: Note): boolean {
	return fields.recall === 'always';
}

export function byRecency(a: Note, b: Note): number {
	return compareText(b.lastChanged, a.lastChanged) || b.mtime - a.mtime;
}

export const asPreference = memoize(
	(note: Note): Preference => ({
		// An entry is short enough to be its own title, and means nothing without its headings.
		title: maskSecrets(note.entry ? headingsOver(note) || note.file : note.title),
		content: maskSecrets(note.body.trim() || (note.fields.description ?? '')),
	}),
);

/** The key that an entry gains when its note has stale references. */
export function warningsOf({path}: Note, all: Warnings): Pick<Preference, 'warnings'> {
	const warnings = all.get(path);
	return warnings ? {warnings} : {};
}

export function asMemory(note: Note): Memory {
	const {title, content} = asPreference(note);
	const {type, status} = note.fields;
	return {note: note.path, title, type, updated: note.lastChanged, ...(status && {status}), content};
}
