import {defaultFormat} from '../note/encoding.ts';
import {Note, type Role} from '../note/note.ts';
import {applySplices, type Splice} from '../note/splice.ts';
import {groupBy, uniqueBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import type {EditedEntries} from './entries/entry-file.ts';
import {followLinks} from './follow-links.ts';
import {losesName} from './moves.ts';

/** One change to one file or entry. `path` is the file's path in the draft that the edit was made for. */
export type Edit =
	| {readonly kind: 'splice'; readonly path: string; readonly splices: readonly Splice[]; readonly keepsMtime?: boolean}
	| {
			readonly kind: 'create';
			readonly path: string;
			readonly text: string;
			readonly role: Role;
			/** The path of the file that its text comes from, where its relative links start. */
			readonly writtenIn?: string;
	  }
	| {readonly kind: 'move'; readonly path: string; readonly to: string}
	| {
			readonly kind: 'delete';
			readonly path: string;
			readonly successor?: string;
			readonly isMerged?: boolean;
			/** For a split: the path of the new note that holds each heading, by the heading's text. */
			readonly sections?: ReadonlyMap<string, string>;
	  };

/** A change to what a note says. */
export function rewrite(note: Note, splices: readonly Splice[]): Edit {
	return {kind: 'splice', path: note.path, splices};
}

/** Housekeeping. It keeps the file's mtime, which may be the only record of the note's age. */
export function tidy(note: Note, splices: readonly Splice[]): Edit {
	return {kind: 'splice', path: note.path, splices, keepsMtime: true};
}

export function create(path: string, text: string, role: Role = 'note'): Edit {
	return {kind: 'create', path, text, role};
}

/** Links to the note go to its successor, or lose their markup if it has none. */
export function remove(note: Note, successor?: Note): Edit {
	return {kind: 'delete', path: note.path, successor: successor?.path};
}

/** Removes a note whose claims live on in another, which inherits its links and, if it has none, its index line. */
export function absorb(note: Note, into: Note): Edit {
	return {kind: 'delete', path: note.path, successor: into.path, isMerged: true};
}

/** Gives a file a whole new text, whether or not it exists yet. */
export function setText(draft: Draft, path: string, text: string, role: Role): Edit {
	const file = draft.files.get(path);
	return file ? rewrite(file, [{from: 0, to: file.text.length, text}]) : create(path, text, role);
}

/** What each edited file becomes, by its path before the edits. A removed file has no value. Links are not followed. */
export function editedFiles(draft: Draft, edits: readonly Edit[], now: number): Map<string, Note | undefined> {
	const byPath = groupBy(edits, edit => edit.path);
	return new Map([...byPath].map(([path, own]) => [path, editFileOnce(draft.at(path), own, now)]));
}

/** An edit is made once for the loss check and again when it is accepted. Sharing the result saves parsing it twice. */
const cachedResultsOf = memoize((_edit: Edit) => new Map<Note | undefined, {now: number; note: Note | undefined}>());

function editFileOnce(old: Note | undefined, edits: readonly Edit[], now: number): Note | undefined {
	const [edit, ...others] = edits;
	if (!edit || others.length > 0) return editFile(old, edits, now);
	const known = cachedResultsOf(edit).get(old);
	const note = known?.now === now ? known.note : editFile(old, edits, now);
	cachedResultsOf(edit).set(old, {now, note});
	return note;
}

/** `edited` is the draft with only the edits made. In `draft`, every link has followed its target too. */
export type Applied = {readonly edited: Draft; readonly draft: Draft};

export function applyEdits(draft: Draft, proposed: readonly Edit[], now: number): Applied {
	if (proposed.length === 0) return {edited: draft, draft};
	const settled = withoutCircularRemovals(proposed);
	const {edits, entries} = asEditsOfFiles(draft, settled, now);
	const edited = editedFiles(draft, edits, now);
	const files = new Map(draft.files);
	const removed = new Map(draft.removed);
	const affected = new Set<string>();
	const merged = new Set<string>();
	const sections = new Map<string, ReadonlyMap<string, string>>();
	const partOf = new Map<string, string>();
	const writtenIn = new Map<string, string>();

	for (const path of edited.keys()) files.delete(path);
	for (const [path, note] of edited) {
		const old = draft.files.get(path);
		if (old?.role === 'note' && losesName(old, note)) affected.add(old.origin);
		if (!note) continue;
		if (files.has(note.path)) throw new Error(`two files would be written to ${note.path}`);
		files.set(note.path, note);
		removed.delete(note.origin);
	}
	for (const edit of edits) {
		if (edit.kind === 'create' && edit.writtenIn) writtenIn.set(edit.path, edit.writtenIn);
		const old = draft.files.get(edit.path);
		if (edit.kind !== 'delete' || !old) continue;
		removed.set(old.origin, edit.successor && (draft.files.get(edit.successor)?.origin ?? edit.successor));
		if (edit.isMerged) merged.add(old.origin);
		if (edit.sections) sections.set(old.origin, edit.sections);
		for (const path of edit.sections?.values() ?? []) partOf.set(path, old.origin);
	}
	const entryFiles = draft.entryFiles.map(each => each.with(files.get(each.file.path) ?? each.file, entries));
	const after = draft.with({files, entryFiles, removed});
	return {edited: after, draft: followLinks(draft, after, {affected, merged, sections, partOf, writtenIn})};
}

/** Puts the edits of entries as splices of their files. `entries` is what those edits make of them. */
function asEditsOfFiles(draft: Draft, all: readonly Edit[], now: number): {edits: Edit[]; entries: EditedEntries} {
	const isEntry = (path = ''): boolean => draft.at(path)?.entry !== undefined;
	const entries = editedFiles(
		draft,
		all.filter(({path}) => isEntry(path)),
		now,
	);
	const spliced = draft.entryFiles.flatMap(each => {
		const splices = entries.size > 0 ? each.splicesFor(entries) : [];
		return splices.length > 0 ? rewrite(each.file, splices) : [];
	});
	// No link can lead to an entry.
	const others = all
		.filter(({path}) => !isEntry(path))
		.map(edit => (edit.kind === 'delete' && isEntry(edit.successor) ? {...edit, successor: undefined} : edit));
	return {edits: [...others, ...spliced], entries};
}

function editFile(old: Note | undefined, edits: readonly Edit[], now: number): Note | undefined {
	let file = old;
	const splices: Splice[] = [];
	let {path = '', mtime = now} = old ?? {};
	for (const edit of edits) {
		if (edit.kind === 'delete') return undefined;
		if (edit.kind === 'move') {
			path = edit.to;
		} else if (edit.kind === 'create') {
			path = edit.path;
			file = new Note({path, origin: path, role: edit.role, text: edit.text, format: defaultFormat, mtime: now});
		} else {
			for (const splice of edit.splices) splices.push(splice);
			if (!edit.keepsMtime) mtime = now;
		}
	}
	return file === old || splices.length > 0
		? file?.with({path, mtime, text: applySplices(file.text, withoutRepeats(splices))})
		: file;
}

/** Two proposals may ask for the very same change, such as today's date on a note that wins twice. */
function withoutRepeats(splices: readonly Splice[]): readonly Splice[] {
	return splices.length < 2 ? splices : uniqueBy(splices, ({from, to, text}) => `${from} ${to} ${text}`);
}

/** When A loses to B, B to C and C to A, one of them must stay. */
function withoutCircularRemovals(edits: readonly Edit[]): Edit[] {
	const successors = new Map<string, string | undefined>();
	return edits.filter(edit => {
		if (edit.kind !== 'delete') return true;
		let last = edit.successor;
		while (last !== undefined && last !== edit.path && successors.has(last)) last = successors.get(last);
		if (last === edit.path) return false;
		successors.set(edit.path, edit.successor);
		return true;
	});
}
