import fs from 'node:fs';
import {decode} from '../note/encoding.ts';
import {maxFrontmatterCharacters} from '../note/frontmatter.ts';
import {Note, type Role} from '../note/note.ts';
import type {ListedFile} from './walk.ts';

const maxNoteBytes = 2 * 1024 * 1024;

// 2 MiB of entries are twice that in UTF-16.
const maxEntriesBytes = 8 * 1024 * 1024;

// dream writes the index itself, with a line for each of up to 200,000 notes.
const maxIndexBytes = 64 * 1024 * 1024;

const maxBytesByRole: Partial<Record<Role, number>> = {
	index: maxIndexBytes,
	state: maxIndexBytes,
	entries: maxEntriesBytes,
};

/** Reads one file of a KB. Throws, with the cause in plain words, if it must be skipped. */
export function readNoteFile(root: string, {path, isOutside, aliasOf}: ListedFile, role: Role): Note {
	// Opening a pipe would otherwise wait for a writer.
	const descriptor = fs.openSync(`${root}/${path}`, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
	try {
		const stats = fs.fstatSync(descriptor);
		if (!stats.isFile()) throw new Error('it is not a regular file');
		const maxBytes = maxBytesByRole[role] ?? maxNoteBytes;
		if (stats.size > maxBytes) throw new Error(`it is over ${maxBytes / 1024 / 1024} MiB`);

		const {text, format} = decode(fs.readFileSync(descriptor));
		const unwritable = whyUnwritable(stats, isOutside, aliasOf);
		const note = new Note({path, origin: path, role, text, format, mtime: stats.mtimeMs, unwritable});
		const {from = 0, to = 0} = note.frontmatter ?? {};
		if (to - from > maxFrontmatterCharacters) throw new Error('its frontmatter is over 64 KiB');
		return note;
	} finally {
		fs.closeSync(descriptor);
	}
}

export const readOnly = 'it is read-only';

function whyUnwritable(stats: fs.Stats, isOutside: boolean, aliasOf: string | undefined): string | undefined {
	if (isOutside) return 'a symlink takes it outside the KB';
	if (aliasOf !== undefined) return `it is a symlink to ${aliasOf}`;
	return (stats.mode & 0o222) === 0 ? readOnly : undefined;
}
