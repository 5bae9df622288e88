import fs from 'node:fs';
import path from 'node:path';
import {type DecodedText, encode} from '../../note/encoding.ts';
import {haveSameBytes, sideFile, writeDurably} from '../../store/disk.ts';
import {renameFile} from '../../support/busy-files.ts';
import {DreamError, describeCause} from '../../support/errors.ts';
import {readIfPresent, realOrResolved, writePrivateFile} from '../../support/files.ts';
import {lastingStateFolder} from '../../support/user-folders.ts';
import type {SettingsChange} from './plan.ts';
import {writeReceipt} from './receipt.ts';

/** Backs up, writes and reads back every file, or leaves them all as they were. Gives the paths of the backups. */
export function applyInstall(changes: readonly SettingsChange[]): string[] {
	const stale = changes.find(({path: file, before}) => !hasContent(file, before));
	if (stale) {
		throw new DreamError(`${stale.path} changed while you were asked`, {
			hint: 'Nothing was written. The agent rewrites this file as it runs: close it, and install again.',
		});
	}
	const folder = path.join(lastingStateFolder(), 'backups', new Date().toISOString().replaceAll(':', '-'));
	const backups = changes.flatMap(({path: file, before}) => (before ? backUp(file, before, folder) : []));

	const written: SettingsChange[] = [];
	for (const change of changes) {
		try {
			writeSettings(change.path, change.after);
			written.push(change);
			if (!hasContent(change.path, change.after)) throw new Error('it did not read back as written');
		} catch (error) {
			for (const {path: file, before} of written) writeSettings(file, before);
			throw new DreamError(`${change.path} cannot be written: ${describeCause(error)}`, {
				hint: 'Nothing was changed. Correct that and install again.',
				cause: error,
			});
		}
	}
	for (const {path: file, added} of changes) writeReceipt(file, added);
	const emptied = changes.flatMap(({path: file, ownsFolder}) => (ownsFolder ? path.dirname(file) : []));
	for (const each of emptied)
		if (fs.lstatSync(each).isDirectory() && fs.readdirSync(each).length === 0) fs.rmdirSync(each);
	return backups;
}

function hasContent(file: string, content: DecodedText | undefined): boolean {
	return haveSameBytes(readIfPresent(file), content && encode(content));
}

/** Settings can hold keys, so a backup is its owner's alone. */
function backUp(file: string, content: DecodedText, folder: string): string {
	const backup = path.join(folder, path.basename(file));
	writePrivateFile(backup, encode(content));
	return backup;
}

/** A symlink, as a dotfiles repository makes, stays one. */
function writeSettings(link: string, content: DecodedText | undefined): void {
	const file = realOrResolved(link);
	const mode = (fs.statSync(file, {throwIfNoEntry: false})?.mode ?? 0o600) & 0o777;
	if ((mode & 0o222) === 0) throw new Error('it is read-only');
	if (!content) {
		fs.rmSync(file, {force: true});
		return;
	}
	fs.mkdirSync(path.dirname(file), {recursive: true});
	writeDurably(sideFile(file, 'new'), [encode(content)], {mode});
	renameFile(sideFile(file, 'new'), file);
}
