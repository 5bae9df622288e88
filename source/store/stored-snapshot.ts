import {isUtf8} from 'node:buffer';
import * as z from 'zod/mini';
import {decode} from '../note/encoding.ts';
import {Note} from '../note/note.ts';
import {sha256} from '../support/hash.ts';
import type {Snapshot} from './disk.ts';

export const snapshotSchema = z.object({
	text: z.optional(z.string()),
	base64: z.optional(z.base64()),
	/** Of the bytes. The first release stored none. */
	sha256: z.optional(z.string()),
	mode: z.int(),
	mtime: z.number(),
});

/** One version of a file, as a run's record holds it. */
type StoredSnapshot = z.infer<typeof snapshotSchema>;

/** Text stays text, so that an original can be found with grep. */
export function storeSnapshot({bytes, mode, mtime}: Snapshot): StoredSnapshot {
	const content = isUtf8(bytes) ? {text: bytes.toString()} : {base64: bytes.toString('base64')};
	return {...content, sha256: sha256(bytes), mode, mtime};
}

/** Nothing if the content is missing, or is not what was stored. */
export function restoreSnapshot({text, base64, sha256: hash, mode, mtime}: StoredSnapshot): Snapshot | undefined {
	const content = text ?? base64;
	if (content === undefined) return undefined;
	const bytes = Buffer.from(content, text === undefined ? 'base64' : 'utf8');
	return hash === undefined || hash === sha256(bytes) ? {bytes, mode: mode & 0o777, mtime} : undefined;
}

/** A recorded file as a note, unless it is not text. */
export function noteOf(path: string, {bytes, mtime}: Snapshot): Note | undefined {
	try {
		return new Note({path, origin: path, role: 'note', mtime, ...decode(bytes)});
	} catch {
		return undefined;
	}
}
