import fs from 'node:fs';
import {DreamError, errorCode} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {haveSameBytes, sideFile, tryLink} from './disk.ts';

/** A file is not as it was when the plan was made. */
export class StalePlanError extends DreamError {
	constructor(path: string) {
		super(`${path} changed after dream read it, so nothing was written`, {
			hint: 'Run dream again to plan with that change.',
		});
	}
}

/**
 * Puts a file's staged replacement in its place, or removes the file, but only if it holds `expected`. An editor takes
 * no lock, so the old file keeps a second name and is read once more after the swap. False means it had changed.
 */
export function swapIfUnchanged(file: string, expected: Buffer | undefined, hasReplacement: boolean): boolean {
	const [staged, old] = [sideFile(file, 'new'), sideFile(file, 'old')];
	if (!haveSameBytes(readIfPresent(file), expected)) return false;
	if (!expected) return createIfAbsent(staged, file);

	fs.rmSync(old, {force: true});
	const hasSecondName = hasReplacement ? tryLink(file, old) : true;
	if (hasReplacement) fs.renameSync(staged, file);
	else fs.renameSync(file, old);
	if (hasSecondName && !haveSameBytes(readIfPresent(old), expected)) {
		fs.renameSync(old, file);
		return false;
	}
	return true;
}

function createIfAbsent(staged: string, file: string): boolean {
	try {
		// A link fails where a rename would overwrite, even when the names differ only in case or Unicode form.
		if (!tryLink(staged, file)) fs.renameSync(staged, file);
		return true;
	} catch (error) {
		if (errorCode(error) === 'EEXIST') return false;
		throw error;
	}
}
