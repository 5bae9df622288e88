import {createHash} from 'node:crypto';
import {encode} from '../note/encoding.ts';
import type {Note} from '../note/note.ts';
import {groupBy} from '../support/collections.ts';
import {ancestorsOf, isCheckout} from '../support/files.ts';
import {readGit} from '../support/git.ts';
import type {Draft} from './draft.ts';

/** What one commit made of one file. */
type FileVersion = {readonly path: string; readonly blob: string; readonly time: number};

/** Bounds the output. A note that is older than all of these keeps its mtime, and so only looks younger than it is. */
const maxCommits = 10_000;

/**
 * Gives each tracked, unmodified note that has no date the time of its last commit as its mtime, which a clone resets.
 * Housekeeping writes that mtime to the file, so the note keeps its age once git sees it as modified.
 */
export async function withCommitDates(draft: Draft): Promise<Draft> {
	const {root} = draft.kb;
	const undated = draft.noteFiles.filter(({fields}) => !fields.updated && !fields.created);
	if (undated.length === 0 || !ancestorsOf(root).some(isCheckout)) return draft;

	const versions = groupBy(await readVersions(root), ({path}) => path);
	const files = new Map(draft.files);
	for (const note of undated) {
		const own = versions.get(note.path) ?? [];
		const [last] = own;
		// An mtime that is the very time of a commit was put there by housekeeping, which may have been committed since.
		const isDatedAlready = own.some(({time}) => time === Math.round(note.mtime));
		if (last && !isDatedAlready && hasContent(note, last.blob)) files.set(note.path, note.with({mtime: last.time}));
	}
	return draft.with({files});
}

/** Newest first. */
async function readVersions(root: string): Promise<FileVersion[]> {
	const format = ['--format=%at', '--raw', '--no-abbrev', '--no-renames', '--no-color', '--root', '--relative', '-z'];
	const log = await readGit(root, ['log', `--max-count=${maxCommits}`, '--no-follow', ...format, '--', '.']);
	const fields = log?.split('\0') ?? [];
	const versions: FileVersion[] = [];
	let time = 0;
	for (let index = 0; index < fields.length; index++) {
		const field = fields[index]?.trim() ?? '';
		if (field.startsWith(':')) versions.push({blob: field.split(' ')[3] ?? '', path: fields[++index] ?? '', time});
		else time = Number(field) * 1000;
	}
	return versions;
}

/** Hashes as git does, since asking git would run the repository's filters. A checkout may have turned LF into CRLF. */
function hasContent(note: Note, blob: string): boolean {
	const onDisk = Buffer.from(encode(note));
	const withLf = Buffer.from(onDisk.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
	const algorithm = blob.length === 64 ? 'sha256' : 'sha1';
	return [onDisk, withLf].some(
		bytes => createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === blob,
	);
}
