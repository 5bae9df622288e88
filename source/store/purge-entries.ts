// An entry has no file of its own in history. It stands in every version of the file that held it.
import type {Draft} from '../kb/draft.ts';
import {EntryFile} from '../kb/entries/entry-file.ts';
import {findEmptied} from '../kb/entries/headings.ts';
import {removeRanges} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {applySplices, splitLines} from '../note/splice.ts';
import {uniqueBy} from '../support/collections.ts';
import {intactRuns} from './history.ts';
import {noteOf} from './stored-snapshot.ts';

/** The entries that are now only in history. */
export function removedEntries({kb, entryFiles}: Draft): Note[] {
	const removed: Note[] = [];
	const files = entryFiles.map(({file, memory, entries}) => ({
		file,
		memory,
		current: new Set(entries().map(({body}) => body)),
	}));
	for (const {writes} of entryFiles.length > 0 ? intactRuns(kb.root) : []) {
		for (const {file, memory, current} of files) {
			const before = writes.find(({path}) => path === file.path)?.before;
			const version = before && noteOf(file.path, before);
			if (version) removed.push(...new EntryFile(version, memory).entries().filter(({body}) => !current.has(body)));
		}
	}
	return uniqueBy(removed, ({file, body}) => `${file} ${body}`);
}

/** Takes out of one version of a file the lines of some entries, any other line that has one of their sentences, and the headings that this leaves empty. */
export function eraseEntries(text: string, entries: readonly Note[], sentences: readonly string[]): string {
	const own = new Set(
		entries.flatMap(({body}) => body.split('\n').map(line => line.trim())).filter(line => /[\p{L}\p{N}]/u.test(line)),
	);
	const lines = splitLines(text).filter(({from, to}) => {
		const line = text.slice(from, to).trim();
		return own.has(line) || sentences.some(sentence => line.includes(sentence));
	});
	const rest = applySplices(text, removeRanges(text, lines));
	const version = lines.length > 0 ? entries[0]?.with({text: rest, entry: undefined}) : undefined;
	return version ? applySplices(rest, removeRanges(rest, findEmptied(version, entries))) : rest;
}
