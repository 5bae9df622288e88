import fs from 'node:fs';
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
	if (!haveSameBytes(readIfPresent(file), expected)) return false;
	if (!expected) return incoming === undefined || createIfAbsent(incoming, file);

	replaceKeepingOld(file, incoming, outgoing);
	if (haveSameBytes(readIfPresent(outgoing), expected)) return true;
	if (incoming) replaceKeepingOld(file, outgoing, incoming);
	else createIfAbsent(outgoing, file);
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
	fs.renameSync(incoming, file);
}

function createIfAbsent(incoming: string, file: string): boolean {
	try {
		// A link fails where a rename would overwrite, even when the names differ only in case or Unicode form.
		if (tryLink(incoming, file)) fs.rmSync(incoming);
		else if (fs.existsSync(file)) return false;
		else fs.renameSync(incoming, file);
		return true;
	} catch (error) {
		if (errorCode(error) === 'EEXIST') return false;
		throw error;
	}
}
