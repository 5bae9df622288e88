import fs from 'node:fs';
import path from 'node:path';
import {unique} from '../support/collections.ts';
import {DreamError, describeCause} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {haveSameBytes, sideFile, syncFolder, writeDurably} from './disk.ts';
import {historyFolder, journalPath, writablePath} from './paths.ts';
import {type Run, readRun, serializeRun, type Write} from './run-record.ts';
import {StalePlanError, swapIfUnchanged} from './swap.ts';

/** What the next writer did about a run that was cut short. `kept` are files that someone has edited since. */
export type Recovery = {readonly runId: string; readonly kept: readonly string[]};

/**
 * The only code that changes a KB: journal the originals, stage the new files, swap them in, delete last, and commit
 * by renaming the journal into history. The caller holds the KB's lock. A run that is not `isRecorded` leaves no history.
 */
export function transact(root: string, run: Run, {isRecorded = true} = {}): void {
	const journal = writablePath(root, journalPath);
	const files = new Map(run.writes.map(write => [write, writablePath(root, write.path)]));
	const createdFolders: string[] = [];
	let current = journalPath;
	try {
		writeDurably(sideFile(journal, 'new'), serializeRun(run), {mode: 0o600});
		fs.renameSync(sideFile(journal, 'new'), journal);
		syncFolder(path.dirname(journal));

		for (const [{path: name, after}, file] of files) {
			current = name;
			if (!after) continue;
			if (fs.mkdirSync(path.dirname(file), {recursive: true})) createdFolders.push(path.dirname(file));
			writeDurably(sideFile(file, 'new'), [after.bytes], after);
		}
		for (const isDeletion of [false, true]) {
			const batch = [...files].filter(([{after}]) => (after === undefined) === isDeletion);
			for (const [{path: name, before}, file] of batch) {
				current = name;
				if (!swapIfUnchanged(file, before?.bytes, !isDeletion)) throw new StalePlanError(name);
			}
			for (const folder of unique(batch.map(([, file]) => path.dirname(file)))) syncFolder(folder);
		}
		for (const [write, file] of files) {
			// A program that had the old file open may have written to it since the swap.
			if (wasWrittenLate(write, file)) throw new StalePlanError(write.path);
			removeSideFiles(file);
		}

		current = journalPath;
		if (isRecorded) fs.renameSync(journal, runFile(root, run.header.id));
		else fs.rmSync(journal);
	} catch (error) {
		abort(root, createdFolders, current, error);
	}
	try {
		syncFolder(path.dirname(journal));
	} catch {
		// The run is complete. At worst a power cut brings the journal back, and the next writer rolls the run back whole.
	}
}

/** Rolls back a run that was cut short, if there is one. It can itself be cut short and run again. */
export function recover(root: string): Recovery | undefined {
	const journal = writablePath(root, journalPath);
	fs.rmSync(sideFile(journal, 'new'), {force: true});
	if (!fs.existsSync(journal)) return undefined;

	const {header, writes} = readRun(journal);
	const files = new Map(writes.map(write => [write, writablePath(root, write.path)]));
	// Removed notes come back before their replacements go, so that no moment has neither.
	const ordered = [...files].sort(([a], [b]) => Number(b.before !== undefined) - Number(a.before !== undefined));
	const kept = ordered.filter(([write, file]) => !rollBack(write, file)).map(([write]) => write.path);
	for (const folder of unique([...files.values()].map(file => path.dirname(file)))) syncFolder(folder);

	// The journal may hold the only copy of what was under an edited file, so it then stays as a run that can be undone.
	const unreversed = writes.filter(write => kept.includes(write.path));
	if (unreversed.length > 0) {
		const partial = {
			header: {
				...header,
				proposals: [],
				remembered: [],
				undoes: undefined,
				files: header.files.filter(file => kept.includes(file.path)),
			},
			writes: unreversed,
		};
		writeDurably(sideFile(journal, 'new'), serializeRun(partial), {mode: 0o600});
		fs.renameSync(sideFile(journal, 'new'), runFile(root, header.id));
	}
	fs.rmSync(journal);
	syncFolder(path.dirname(journal));
	return {runId: header.id, kept};
}

export function runFile(root: string, id: string): string {
	return writablePath(root, `${historyFolder}/${id}.jsonl`);
}

/** False when the file was swapped and someone has edited it since. */
function rollBack(write: Write, file: string): boolean {
	const {before, after} = write;
	const now = readIfPresent(file);
	const isSwapped = haveSameBytes(now, after?.bytes);
	const old = sideFile(file, 'old');
	const hasOldFile = fs.existsSync(old);
	let isReversed = true;

	if (isSwapped && hasOldFile) {
		fs.renameSync(old, file);
	} else if (isSwapped) {
		if (before) writeDurably(sideFile(file, 'new'), [before.bytes], before);
		isReversed = swapIfUnchanged(file, now, before !== undefined);
	} else if (!haveSameBytes(now, before?.bytes)) {
		// With the staged file still there, the swap never happened and the edit was made to the original.
		isReversed = !hasOldFile && (!after || !before || fs.existsSync(sideFile(file, 'new')));
	}
	removeSideFiles(file);
	return isReversed;
}

function wasWrittenLate({before}: Write, file: string): boolean {
	const old = readIfPresent(sideFile(file, 'old'));
	return old !== undefined && !haveSameBytes(old, before?.bytes);
}

function removeSideFiles(file: string): void {
	fs.rmSync(sideFile(file, 'new'), {force: true});
	fs.rmSync(sideFile(file, 'old'), {force: true});
}

function abort(root: string, createdFolders: readonly string[], failedPath: string, error: unknown): never {
	let hint = 'Nothing was changed. Correct that and run again.';
	try {
		recover(root);
		for (const folder of createdFolders.toReversed()) if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
	} catch {
		hint = 'The originals are in the journal, and the next run will put them back.';
	}
	if (error instanceof DreamError) throw error;
	throw new DreamError(`${path.join(root, failedPath)} cannot be written: ${describeCause(error)}`, {
		hint,
		cause: error,
	});
}
