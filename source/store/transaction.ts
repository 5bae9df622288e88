import fs from 'node:fs';
import path from 'node:path';
import {renameFile} from '../support/busy-files.ts';
import {unique} from '../support/collections.ts';
import {DreamError, describeCause} from '../support/errors.ts';
import {ancestorsOf, readIfPresent} from '../support/files.ts';
import {findCaseCollisions} from './case-collisions.ts';
import {haveSameBytes, sideFile, syncFolder, syncFoldersOf, takeSnapshot, writeDurably} from './disk.ts';
import {committedPath, journalPath, writablePath} from './paths.ts';
import {describeConcurrentEdits, finish, type Notify, rollBack} from './recovery.ts';
import {type Run, type Write, writeRun} from './run-record.ts';
import {StalePlanError, swapIfUnchanged} from './swap.ts';

type TransactOptions = {
	/** A run that is not recorded leaves no history. */
	readonly isRecorded?: boolean;
	readonly notify?: Notify;
};

/**
 * The only code that changes notes: journal the originals, stage the new files, swap them in, delete last, and commit
 * by renaming the journal. Until then each old file is kept as a side file. The caller holds the KB's lock.
 */
export function transact(root: string, {header, writes}: Run, {isRecorded = true, notify}: TransactOptions = {}): void {
	const journal = writablePath(root, journalPath);
	const files = new Map(writes.map(write => [write, writablePath(root, write.path)]));
	const collisions = findCaseCollisions(writes);
	const run = {header: {...header, folders: missingFolders(root, files), isRecorded: isRecorded && undefined}, writes};
	let current = journalPath;
	const each = (action: (write: Write, file: string) => void, chosen: Iterable<[Write, string]> = files): void => {
		for (const [write, file] of chosen) {
			current = write.path;
			action(write, file);
		}
		current = journalPath;
	};

	try {
		// Checked before the journal exists, so that a rollback never takes another writer's work for this run's.
		each((write, file) => (write.before || !collisions.has(write)) && assertReplaceable(write, file));
		writeRun(journal, run);
		syncFolder(path.dirname(journal));
		each(stage);
		for (const batch of inBatches([...files], collisions)) {
			each(swapIn, batch);
			syncFoldersOf(batch.map(([, file]) => file));
		}
		each(assertNotWrittenLate);
		renameFile(journal, writablePath(root, committedPath));
	} catch (error) {
		abort(root, current, error);
	}
	try {
		const leftovers = describeConcurrentEdits(finish(root, run));
		if (leftovers) notify?.(leftovers);
	} catch (error) {
		notify?.(`The run was applied, and the next one will tidy up after it: ${describeCause(error)}.`);
	}
}

function missingFolders(root: string, files: ReadonlyMap<Write, string>): string[] | undefined {
	const folders = new Set([...files.values()].map(file => path.dirname(file)));
	const missing = unique([...folders].flatMap(ancestorsOf)).filter(folder => !fs.existsSync(folder));
	return missing.length > 0 ? missing.map(folder => path.relative(root, folder).replaceAll(path.sep, '/')) : undefined;
}

/** A rename would replace a read-only file without complaint. */
function assertReplaceable({path: name, before}: Write, file: string): void {
	const now = takeSnapshot(file);
	if (!haveSameBytes(now?.bytes, before?.bytes)) throw new StalePlanError(name);
	if (now && (now.mode & 0o222) === 0) throw new Error('it is read-only');
}

function stage({after}: Write, file: string): void {
	if (!after) return;
	fs.mkdirSync(path.dirname(file), {recursive: true});
	writeDurably(sideFile(file, 'new'), [after.bytes], after);
	// Under sudo, or in a container on a mounted folder, the notes must not become root's.
	if (process.getuid?.() !== 0) return;
	const {uid, gid} = fs.statSync(file, {throwIfNoEntry: false}) ?? fs.statSync(path.dirname(file));
	try {
		if (uid !== 0) fs.lchownSync(sideFile(file, 'new'), uid, gid);
	} catch {
		// Some mounts have one owner for everything.
	}
}

function inBatches(files: readonly [Write, string][], collisions: ReadonlySet<Write>): [Write, string][][] {
	const removals = files.filter(([{after}]) => !after);
	return [
		removals.filter(([write]) => collisions.has(write)),
		files.filter(([{after}]) => after),
		removals.filter(([write]) => !collisions.has(write)),
	];
}

function swapIn({path: name, before, after}: Write, file: string): void {
	const swap = {expected: before?.bytes, incoming: after && sideFile(file, 'new'), outgoing: sideFile(file, 'old')};
	if (!swapIfUnchanged(file, swap)) throw new StalePlanError(name);
}

/** A program that had the old file open may have written to it since the swap. */
function assertNotWrittenLate({path: name, before}: Write, file: string): void {
	if (before && !haveSameBytes(readIfPresent(sideFile(file, 'old')), before.bytes)) throw new StalePlanError(name);
}

function abort(root: string, failedPath: string, cause: unknown): never {
	let trouble: string | undefined;
	try {
		trouble = describeConcurrentEdits(rollBack(root));
	} catch {
		trouble = 'The originals are in the journal, and the next run will put them back.';
	}
	if (cause instanceof DreamError && !trouble) throw cause;
	const why = cause instanceof StalePlanError ? 'another program is changing it' : describeCause(cause);
	throw new DreamError(`${path.join(root, failedPath)} cannot be written: ${why}`, {
		hint: trouble ?? 'Nothing was changed. Correct that and run again.',
		cause,
	});
}
