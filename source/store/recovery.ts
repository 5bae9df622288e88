// Both ends of a transaction, for its own process and for the next writer after a crash. Each can itself be cut short
// at any step and run again.

import fs from 'node:fs';
import path from 'node:path';
import {removeFile, renameFile} from '../support/busy-files.ts';
import {listIfPresent, readIfPresent} from '../support/files.ts';
import {findCaseCollisions} from './case-collisions.ts';
import {setAsideIfDamaged} from './damaged-journal.ts';
import {haveSameBytes, isSideFile, sideFile, syncFolder, syncFoldersOf, writeDurably} from './disk.ts';
import {nextRunId} from './history.ts';
import {committedPath, historyFolder, journalPath, runFile, writablePath} from './paths.ts';
import {type Run, readRun, type Write, writeRun} from './run-record.ts';
import {clearSideFiles, isPlainFile, removeEmptyFolders} from './side-files.ts';
import {swapIfUnchanged} from './swap.ts';

/** Tells the user something that happened on the way. */
export type Notify = (message: string) => void;

/** What other programs' edits kept a run from ending cleanly. */
type ConcurrentEdits = {
	/** Files that were edited after dream had swapped them, and the run that holds their originals. */
	readonly kept?: {readonly paths: readonly string[]; readonly runId: string};
	/** New files that hold an edit made to a version that was on its way out. */
	readonly rescued: readonly string[];
};

export function hasUnfinishedRun(root: string): boolean {
	return unfinishedJournal(root) !== undefined;
}

/** For a command that only reads, and so leaves the journal alone. */
export function describeUnfinishedRun(root: string): string | undefined {
	const journal = unfinishedJournal(root);
	return (
		journal &&
		`A run is being written, or was interrupted and will be finished or rolled back by the next command that writes: ${journal}`
	);
}

function unfinishedJournal(root: string): string | undefined {
	return [journalPath, committedPath].map(name => path.join(root, name)).find(file => fs.existsSync(file));
}

/** Finishes a run that had committed, or rolls back one that had not, and says which. */
export function recover(root: string, notify: Notify): void {
	for (const name of [committedPath, journalPath]) {
		const notice = setAsideIfDamaged(root, name);
		if (notice) notify(notice);
	}
	const committed = writablePath(root, committedPath);
	const tell = (outcome: string, concurrentEdits: ConcurrentEdits): void =>
		notify(`An interrupted run was ${outcome}. ${describeConcurrentEdits(concurrentEdits) ?? ''}`.trim());
	if (fs.existsSync(committed)) tell('finished', finish(root, readRun(committed)));
	if (hasUnfinishedRun(root)) tell('rolled back', rollBack(root));
	removeStagedRecords(root);
}

/** After the commit: lets the old files go, and moves the journal into history. */
export function finish(root: string, {header, writes}: Run): ConcurrentEdits {
	const committed = writablePath(root, committedPath);
	syncFolder(path.dirname(committed));
	const rescued = writes.flatMap(write => clearSideFiles(root, write));
	// A journal may have come with a stranger's clone, and must not take the place of a real run.
	const id = fs.existsSync(runFile(root, header.id)) ? nextRunId(root) : header.id;
	if (header.isRecorded === false) removeFile(committed);
	else renameFile(committed, runFile(root, id));
	return {rescued};
}

export function rollBack(root: string): ConcurrentEdits {
	removeStagedRecords(root);
	const journal = writablePath(root, journalPath);
	if (!fs.existsSync(journal)) return {rescued: []};

	const {header, writes} = readRun(journal);
	const files = new Map(inRollbackOrder(writes).map(write => [write, writablePath(root, write.path)]));
	const edited = [...files].filter(([write, file]) => !restoreOriginal(write, file)).map(([write]) => write);
	syncFoldersOf(files.values());
	// The journal may hold the only copy of what was under an edited file, so that part stays, as a run that can be undone.
	const kept = edited.length > 0 ? recordPartialRun(root, {header, writes: edited}) : undefined;
	const rescued = writes.flatMap(write => clearSideFiles(root, write));
	removeEmptyFolders(root, header.folders);
	removeFile(journal);
	syncFolder(path.dirname(journal));
	return {kept, rescued};
}

export function describeConcurrentEdits({kept, rescued}: ConcurrentEdits): string | undefined {
	const sentences = rescued.map(name => `An edit that was made while dream was writing is kept in ${name}.`);
	if (kept)
		sentences.push(
			`Edited since, and left as they are: ${kept.paths.join(', ')}. See dream history --run ${kept.runId}.`,
		);
	return sentences.join(' ') || undefined;
}

/** Old notes come back before their replacements go, so that no moment has neither. One whose name collides in case comes last. */
function inRollbackOrder(writes: readonly Write[]): Write[] {
	const collisions = findCaseCollisions(writes);
	const rankOf = (write: Write): number => (write.before ? (collisions.has(write) ? 2 : 0) : 1);
	return writes.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** False when the file was swapped, or may have been, and someone has edited it since. */
function restoreOriginal({before, after}: Write, file: string): boolean {
	const [staged, old] = [sideFile(file, 'new'), sideFile(file, 'old')];
	const now = readIfPresent(file);
	if (!haveSameBytes(now, after?.bytes)) {
		const wasNeverSwapped = !isPlainFile(old) && (!after || isPlainFile(staged));
		return !before || haveSameBytes(now, before.bytes) || wasNeverSwapped;
	}
	// Renaming the old file back needs no free space. The journal's copy is for when someone has tidied it away.
	if (before && !isCompleteCopy(old, before.bytes)) {
		fs.mkdirSync(path.dirname(file), {recursive: true});
		writeDurably(old, [before.bytes], before);
	}
	return swapIfUnchanged(file, {expected: now, incoming: before && old, outgoing: staged}) || !before;
}

/** A copy that was cut short is the start of the original. Any other difference is a late edit, which must come back too. */
function isCompleteCopy(old: string, original: Buffer): boolean {
	const bytes = isPlainFile(old) ? fs.readFileSync(old) : undefined;
	return bytes !== undefined && !(bytes.length < original.length && original.subarray(0, bytes.length).equals(bytes));
}

function recordPartialRun(root: string, {header: {time, command, files}, writes}: Run): ConcurrentEdits['kept'] {
	const [id, paths] = [nextRunId(root), writes.map(write => write.path)];
	const own = files.filter(file => paths.includes(file.path));
	writeRun(runFile(root, id), {
		header: {version: 1, id, time, command, proposals: [], files: own, remembered: []},
		writes,
	});
	return {paths, runId: id};
}

function removeStagedRecords(root: string): void {
	const folder = writablePath(root, historyFolder);
	for (const name of listIfPresent(folder).filter(isSideFile)) removeFile(path.join(folder, name));
}
