import path from 'node:path';
import {unique} from '../support/collections.ts';
import {DreamError, describeCause, describeError, UsageError} from '../support/errors.ts';
import {foldName, stemOf} from '../support/file-names.ts';
import {listIfPresent} from '../support/files.ts';
import {historyFolder, runFile} from './paths.ts';
import {type Run, type RunHeader, readHeader, readRun} from './run-record.ts';

/** Runs are numbered from 1. Oldest first. */
export function runIds(root: string): string[] {
	const names = listIfPresent(path.join(root, historyFolder)).filter(name => /^\d+\.jsonl$/.test(name));
	return names.map(name => name.slice(0, -'.jsonl'.length)).sort((a, b) => Number(a) - Number(b));
}

export function nextRunId(root: string): string {
	return String(Number(runIds(root).at(-1) ?? 0) + 1);
}

/** Newest first, without those whose header cannot be read. A run's id is its file's name, whatever its header says. */
export function listRuns(root: string): RunHeader[] {
	return runIds(root)
		.reverse()
		.flatMap(id => {
			try {
				return {...readHeader(runFile(root, id)), id};
			} catch {
				// `damagedRuns` says why.
				return [];
			}
		});
}

/** Why each run that cannot be read in full cannot, by id. */
export function damagedRuns(root: string, ids: readonly string[] = runIds(root)): Map<string, DreamError> {
	const damaged = new Map<string, DreamError>();
	for (const id of ids) {
		try {
			readRun(runFile(root, id));
		} catch (error) {
			const unreadable = `${path.join(root, historyFolder, id)}.jsonl cannot be read: ${describeCause(error)}`;
			damaged.set(
				id,
				error instanceof DreamError ? error : new UsageError(unreadable, 'Correct that, or move it away.'),
			);
		}
	}
	return damaged;
}

export function reportDamagedRuns(root: string, notify: (message: string) => void): Map<string, DreamError> {
	const damaged = damagedRuns(root);
	for (const error of damaged.values()) notify(describeError(error));
	return damaged;
}

/** Each run that can be read in full, oldest first and one at a time. */
export function* intactRuns(root: string): Generator<Run> {
	const damaged = damagedRuns(root);
	for (const id of runIds(root)) if (!damaged.has(id)) yield loadRun(root, id);
}

export function loadRun(root: string, id: string): Run {
	if (!runIds(root).includes(id)) throw new UsageError(`${root} has no run ${id}`, 'dream history lists the runs.');
	const {header, writes} = readRun(runFile(root, id));
	return {header: {...header, id}, writes};
}

/** The ids of the runs that stand undone, given all runs newest first. Undoing an undo puts its run back. */
export function undoneRuns(runs: readonly RunHeader[]): Set<string> {
	const undone = new Set<string>();
	for (const {id, undoes} of runs) if (undoes && undoes.note === undefined && !undone.has(id)) undone.add(undoes.run);
	return undone;
}

/** The run that a plain `undo` reverses. Each further undo goes one further back. */
export function lastUndoableRun(runs: readonly RunHeader[]): RunHeader | undefined {
	const undone = undoneRuns(runs);
	return runs.find(({id, command, files}) => command !== 'undo' && !undone.has(id) && files.length > 0);
}

/** The path in history that a typed name means: a whole path, the end of one, or a stem. */
export function findRecordedPath(runs: readonly RunHeader[], typed: string): string {
	const name = typed.replaceAll('\\', '/').replace(/^\.\//, '');
	const paths = unique(runs.flatMap(({files}) => files.map(file => file.path)));
	const tests = [
		(known: string) => known === name,
		(known: string) => known.endsWith(`/${name}`),
		(known: string) => foldName(stemOf(known)) === foldName(stemOf(name)),
	];
	const [match, ...rivals] = tests.map(test => paths.filter(test)).find(matches => matches.length > 0) ?? [];
	if (match === undefined)
		throw new DreamError(`History has no note called ${typed}`, {
			hint: 'dream history --run <id> lists the files of a run.',
		});
	if (rivals.length > 0)
		throw new UsageError(`${typed} could mean ${[match, ...rivals].join(' or ')}`, 'Give its whole path.');
	return match;
}

/** The runs that wrote a file, or all of them if none is given. */
export function runsOn(runs: readonly RunHeader[], file: string | undefined): RunHeader[] {
	return runs.filter(({files}) => file === undefined || files.some(({path: name}) => name === file));
}

/** `runs` is newest first, so one pass follows a chain of merges and renames back to its start. */
export function withPredecessors(runs: readonly RunHeader[], paths: readonly string[]): Set<string> {
	const all = new Set(paths);
	for (const {files} of runs)
		for (const {path, replacedBy} of files) if (replacedBy && all.has(replacedBy)) all.add(path);
	return all;
}
