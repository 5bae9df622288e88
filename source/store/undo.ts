import fs from 'node:fs';
import path from 'node:path';
import {type Decision, decisionsPath} from '../kb/decisions.ts';
import {statePaths} from '../kb/state.ts';
import {DreamError} from '../support/errors.ts';
import {actionOf} from './apply.ts';
import {changeDecisions} from './bookkeeping.ts';
import {takeSnapshot, writeDurably} from './disk.ts';
import {findRecordedPath, lastUndoableRun, listRuns, loadRun, nextRunId, undoneRuns} from './history.ts';
import {originalsFolder, writablePath} from './paths.ts';
import {reverse} from './reverse.ts';
import type {RunHeader, Write} from './run-record.ts';
import {transact} from './transaction.ts';
import {asWriter, type Notify} from './writer.ts';

export type UndoTarget = {readonly run?: string; readonly note?: string};

/** What undoing would do. Nothing has been written yet. */
export type UndoPlan = {
	readonly run: RunHeader;
	/** The one note to bring back, if not the whole run. */
	readonly note?: string;
	readonly writes: readonly Write[];
	/** Reversed around edits that were made since. */
	readonly merged: readonly string[];
	/** The run's writes that stay, because later edits are in the way. */
	readonly left: readonly Write[];
};

/** A file that was left, and where its text from before the run has been put. */
export type LeftFile = {readonly path: string; readonly original?: string};

/** Nothing when there is no run to undo. */
export function planUndo(root: string, target: UndoTarget): UndoPlan | undefined {
	const runs = listRuns(root);
	const note = target.note === undefined ? undefined : findRecordedPath(runs, target.note);
	const id = target.run ?? (note === undefined ? lastUndoableRun(runs) : lastRunThatHad(runs, note))?.id;
	if (id === undefined) return undefined;

	const {header, writes} = loadRun(root, id);
	if (note === undefined && undoneRuns(runs).has(id))
		throw new DreamError(`Run ${id} is already undone`, {hint: 'dream history lists the runs.'});
	const chosen = writes.filter(write => (note === undefined ? write.path !== decisionsPath : write.path === note));
	const reversals = chosen.map(write => ({
		write,
		reversal: reverse(write, takeSnapshot(writablePath(root, write.path))),
	}));
	const withOutcome = (outcome: string): Write[] =>
		reversals.filter(({reversal}) => reversal.outcome === outcome).map(({write}) => write);
	return {
		run: header,
		note,
		writes: reversals.flatMap(({reversal}) => ('write' in reversal ? reversal.write : [])),
		merged: withOutcome('merged').map(write => write.path),
		// Every later pass stamps the state again, which is no edit of the owner's.
		left: withOutcome('left').filter(write => !statePaths.some(state => state === write.path)),
	};
}

/** Undo is itself a run, so it can be undone too. */
export function applyUndo(root: string, plan: UndoPlan, notify: Notify): Promise<{runId: string; left: LeftFile[]}> {
	return asWriter(root, notify, () => {
		const {run, note} = plan;
		const undone = run.proposals.filter(({notes}) => note === undefined || notes.includes(note));
		const remembered = undone.map(({key}): Decision => ({kind: 'undone', key}));
		const writes = [...plan.writes, ...changeDecisions(root, remembered, note === undefined ? run.remembered : [])];
		const header: RunHeader = {
			version: 1,
			id: nextRunId(root),
			time: new Date().toISOString(),
			command: 'undo',
			undoes: {run: run.id, note},
			proposals: [],
			files: writes.map(write => ({path: write.path, action: actionOf(write)})),
			remembered,
		};
		const left = plan.left.map(write => setOriginalAside(root, run.id, write));
		transact(root, {header, writes});
		return {runId: header.id, left};
	});
}

function lastRunThatHad(runs: readonly RunHeader[], note: string): RunHeader | undefined {
	const undone = undoneRuns(runs);
	return runs.find(
		({id, command, files}) =>
			command !== 'undo' && !undone.has(id) && files.some(file => file.path === note && file.action !== 'create'),
	);
}

function setOriginalAside(root: string, runId: string, {path: name, before}: Write): LeftFile {
	if (!before) return {path: name};
	const original = writablePath(root, `${originalsFolder}/${runId}/${name}`);
	fs.mkdirSync(path.dirname(original), {recursive: true, mode: 0o700});
	writeDurably(original, [before.bytes], {mode: 0o600, mtime: before.mtime});
	return {path: name, original};
}
