import fs from 'node:fs';
import {removeFile, renameFile} from '../support/busy-files.ts';
import {listIfPresent, readIfPresent} from '../support/files.ts';
import {sha256} from '../support/hash.ts';
import {sideFile} from './disk.ts';
import {writablePath} from './paths.ts';
import type {Write} from './run-record.ts';

/**
 * Removes a write's side files. One with bytes that neither the journal nor the file itself has was written by another
 * program at the last moment. It gets a visible name beside the note instead, and that name is returned.
 */
export function clearSideFiles(root: string, {path: name, before, after}: Write): string[] {
	const file = writablePath(root, name);
	return [sideFile(file, 'new'), sideFile(file, 'old')].flatMap(side => {
		const bytes = isPlainFile(side) ? fs.readFileSync(side) : Buffer.alloc(0);
		// A copy that was cut short is the start of a known text.
		const startsWithThem = (known?: Buffer): boolean => known?.subarray(0, bytes.length).equals(bytes) ?? false;
		if ([before?.bytes, after?.bytes].some(startsWithThem) || startsWithThem(readIfPresent(file))) {
			removeFile(side);
			return [];
		}
		const rescued = `${name}.edit-${sha256(bytes).slice(0, 8)}`;
		renameFile(side, writablePath(root, rescued));
		return [rescued];
	});
}

/** A symlink under a side name was not put there by dream. */
export function isPlainFile(file: string): boolean {
	return fs.lstatSync(file, {throwIfNoEntry: false})?.isFile() === true;
}

/** Removes the folders that a run made, unless something has been put in them. */
export function removeEmptyFolders(root: string, names: readonly string[] = []): void {
	for (const name of names.toSorted((a, b) => b.length - a.length)) {
		const folder = writablePath(root, name);
		if (fs.statSync(folder, {throwIfNoEntry: false})?.isDirectory() && listIfPresent(folder).length === 0)
			fs.rmdirSync(folder);
	}
}
