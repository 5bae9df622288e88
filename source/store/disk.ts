// Writes are synchronous on purpose: a signal handler cannot run until the transaction has finished.
import fs from 'node:fs';
import path from 'node:path';
import {errorCode} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {digest} from '../support/hash.ts';

/** A file's content and the metadata that dream restores. */
export type Snapshot = {readonly bytes: Buffer; readonly mode: number; readonly mtime: number};

export function takeSnapshot(file: string): Snapshot | undefined {
	const bytes = readIfPresent(file);
	const stats = bytes && fs.statSync(file, {throwIfNoEntry: false});
	return bytes && stats && {bytes, mode: stats.mode & 0o7777, mtime: stats.mtimeMs};
}

export function haveSameBytes(a: Buffer | undefined, b: Buffer | undefined): boolean {
	return a && b ? a.equals(b) : a === b;
}

/** A hidden neighbour with a name that recovery can work out again. */
export function sideFile(file: string, purpose: 'new' | 'old'): string {
	return path.join(path.dirname(file), `.dream-${digest(path.basename(file))}.${purpose}`);
}

export function isSideFile(name: string): boolean {
	return /^\.dream-[0-9a-f]{16}\.(new|old)$/.test(name);
}

/** Creates a file and waits for the disk. Anything already there is removed first, so a planted symlink is not followed. */
export function writeDurably(
	file: string,
	pieces: Iterable<Buffer | string>,
	{mode, mtime}: {mode: number; mtime?: number},
): void {
	fs.rmSync(file, {force: true});
	const descriptor = fs.openSync(file, 'wx', mode);
	try {
		for (const piece of pieces) fs.writeFileSync(descriptor, piece);
		fs.fchmodSync(descriptor, mode);
		if (mtime !== undefined) fs.futimesSync(descriptor, toSeconds(mtime), toSeconds(mtime));
		fs.fsyncSync(descriptor);
	} finally {
		fs.closeSync(descriptor);
	}
}

/** Node cuts a time down to the microsecond, and a fraction can fall just short of one, so this aims at its middle. */
function toSeconds(milliseconds: number): number {
	return milliseconds % 1000 === 0 ? milliseconds / 1000 : (Math.floor(milliseconds * 1000) + 0.5) / 1e6;
}

/** Makes the renames in a folder durable, where the platform can. */
export function syncFolder(folder: string): void {
	try {
		const descriptor = fs.openSync(folder, 'r');
		try {
			fs.fsyncSync(descriptor);
		} finally {
			fs.closeSync(descriptor);
		}
	} catch (error) {
		if (!['EISDIR', 'EPERM', 'EINVAL', 'ENOTSUP', 'ENOENT'].includes(errorCode(error) ?? '')) throw error;
	}
}

export function syncFoldersOf(files: Iterable<string>): void {
	for (const folder of new Set([...files].map(file => path.dirname(file)))) syncFolder(folder);
}

/** A second name for a file. False where the disk has no hard links, which each system reports by another error. */
export function tryLink(existing: string, name: string): boolean {
	try {
		fs.linkSync(existing, name);
		return true;
	} catch (error) {
		if (errorCode(error) === 'EEXIST' || errorCode(error) === 'ENOENT') throw error;
		return false;
	}
}
