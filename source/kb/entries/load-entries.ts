import type {Note} from '../../note/note.ts';
import {UsageError} from '../../support/errors.ts';
import {foldName, stemOf} from '../../support/file-names.ts';
import {formatNumber} from '../../support/text.ts';
import {indexEntries} from '../index-entries.ts';
import {indexName, userFileName} from '../roles.ts';
import {maxNotes} from '../walk.ts';
import {EntryFile} from './entry-file.ts';
import {describeMemoryFile} from './memory-file.ts';

/** The files of a folder that hold entries. One that is no index, and no note, gets the role `entries`. */
export function findEntryFiles(root: string, files: ReadonlyMap<string, Note>, notesFolder: string): EntryFile[] {
	const notes = [...files.values()].filter(({role, path}) => role === 'note' && path !== userFileName);
	const noteStems = new Set(notes.map(({stem}) => foldName(stem)));
	return [...new Set([indexName, notesFolder + indexName, userFileName])].flatMap(path => {
		const file = files.get(path);
		if (!file || (path === userFileName && file.frontmatter)) return [];
		const memory = describeMemoryFile(root, file, noteStems);
		const keepsIndex =
			file.role === 'index' &&
			(memory.client === 'Claude Code' || (memory.client === 'OpenClaw' && listsNotes(file, noteStems)));
		const found = new EntryFile(keepsIndex ? file : file.with({role: 'entries'}), memory);
		return keepsIndex && memory.client === 'Claude Code' && !holdsFacts(found) ? [] : withinLimit(found);
	});
}

/** The one file that dream was given. */
export function readEntryFile(root: string, file: Note): EntryFile {
	return withinLimit(new EntryFile(file, describeMemoryFile(root, file, new Set())));
}

function listsNotes(file: Note, noteStems: ReadonlySet<string>): boolean {
	return (
		indexEntries(file).filter(({link}) => noteStems.has(foldName(stemOf(link.target)))).length > noteStems.size / 2
	);
}

/** A paragraph that introduces an index is no memory. */
function holdsFacts({file, entries}: EntryFile): boolean {
	return entries().some(({blocks}) => blocks[0]?.item) || entries().length > indexEntries(file).length;
}

function withinLimit(found: EntryFile): EntryFile {
	if (found.file.blocks.length <= maxNotes) return found;
	throw new UsageError(
		`${found.file.path} has over ${formatNumber(maxNotes)} entries, which is more than dream reads`,
		'Split it into several files.',
	);
}
