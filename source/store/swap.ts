import fs from 'node:fs';
import {removeFile, retryWhileBusy} from '../support/busy-files.ts';
import {DreamError, errorCode} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {haveSameBytes, takeSnapshot, tryLink, writeDurably} from './disk.ts';

/** A file is not as it was when the plan was made. */
export class StalePlanError extends DreamError {
	constructor(path: string) {
		super(`${path} changed after dream read it, so nothing was written`, {
			hint: 'Run dream again to plan with that change.',
		});
	}
}

type Swap = {
	/** What the file must hold, or nothing if it must not exist. */
	readonly expected: Buffer | undefined;
	/** The side file that takes its place, or nothing to remove it. */
	readonly incoming: string | undefined;
	/** The side file that now holds it. */
	readonly outgoing: string;
};

/**
 * Replaces, creates or removes a file, but only if it holds what is expected. An editor takes no lock, so the outgoing
 * file is read once more after the swap, and is swapped back if it has changed. False means that it had.
 */
export function swapIfUnchanged(file: string, {expected, incoming, outgoing}: Swap): boolean {
	// Each try reads the file afresh: the program that kept it busy may have been saving it.
	const isSwapped = retryWhileBusy(() => {
		if (!haveSameBytes(readIfPresent(file), expected)) return false;
		if (!expected) return incoming === undefined || createIfAbsent(incoming, file);
		replaceKeepingOld(file, incoming, outgoing);
		return true;
	});
	if (!isSwapped || !expected || haveSameBytes(readIfPresent(outgoing), expected)) return isSwapped;
	retryWhileBusy(() => (incoming ? replaceKeepingOld(file, outgoing, incoming) : createIfAbsent(outgoing, file)));
	return false;
}

/** A file that is replaced is never missing, not even for a moment: an agent that appended then would start a new one. */
function replaceKeepingOld(file: string, incoming: string | undefined, outgoing: string): void {
	fs.rmSync(outgoing, {force: true});
	if (incoming === undefined) {
		fs.renameSync(file, outgoing);
		return;
	}
	const copy = tryLink(file, outgoing) ? undefined : takeSnapshot(file);
	if (copy) writeDurably(outgoing, [copy.bytes], copy);
	try {
		fs.renameSync(incoming, file);
	} catch (error) {
		// A rollback would take the side file to mean that the swap was made.
		removeFile(outgoing);
		throw error;
	}
}

function createIfAbsent(incoming: string, file: string): boolean {
	try {
		// A link fails where a rename would overwrite, even when the names differ only in case or Unicode form.
		if (tryLink(incoming, file)) removeFile(incoming);
		else if (fs.existsSync(file)) return false;
		else fs.renameSync(incoming, file);
		return true;
	} catch (error) {
		if (errorCode(error) === 'EEXIST') return false;
		throw error;
	}
}
