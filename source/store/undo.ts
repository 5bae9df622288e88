import fs from 'node:fs';
import path from 'node:path';
import {type Decision, decisionsPath} from '../kb/decisions.ts';
import {statePaths} from '../kb/state.ts';
import {DreamError, UsageError} from '../support/errors.ts';
import {listIfPresent} from '../support/files.ts';
import {changeDecisions} from './bookkeeping.ts';
import {findCaseCollisions} from './case-collisions.ts';
import {type Snapshot, takeSnapshot, writeDurably} from './disk.ts';
import {
	damagedRuns,
	findRecordedPath,
	lastUndoableRun,
	listRuns,
	loadRun,
	nextRunId,
	runIds,
	runsOn,
	undoneRuns,
} from './history.ts';
import {holdsAfterUndo, undoneProposals} from './holds.ts';
import {originalsFolder, writablePath} from './paths.ts';
import {reverse} from './reverse.ts';
import {actionOf, type RunHeader, type Write} from './run-record.ts';
import {removeEmptyFolders} from './side-files.ts';
import {transact} from './transaction.ts';
import {type Notify, withWriteLock} from './writer.ts';

/** `file` is the one file that was given as the KB. Other files in its folder have runs of their own. */
export type UndoTarget = {readonly run?: string; readonly note?: string; readonly file?: string};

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
type LeftFile = {readonly path: string; readonly original?: string};

/** Nothing when there is no run to undo. */
export function planUndo(root: string, target: UndoTarget): UndoPlan | undefined {
	const runs = listRuns(root);
	const note = target.note === undefined ? undefined : findRecordedPath(runs, target.note);
	const id =
		target.run ?? (note === undefined ? lastUndoableRun(runsOn(runs, target.file)) : lastRunThatHad(runs, note))?.id;
	if (target.run === undefined) assertNoneSkipped(root, runs, id);
	if (id === undefined) return undefined;

	const {header, writes} = loadRun(root, id);
	if (note === undefined) assertNotUndone(runs, id);
	const collisions = findCaseCollisions(writes);
	const chosen = writes.filter(write => (note === undefined ? write.path !== decisionsPath : write.path === note));
	const reversals = chosen.map(write => ({
		write,
		reversal: reverse(write, snapshotOf(writablePath(root, write.path), collisions.has(write))),
	}));
	if (note !== undefined && reversals.every(({reversal}) => reversal.outcome === 'already')) return undefined;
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
	return withWriteLock(root, notify, () => {
		const {run, note} = plan;
		// The plan was made before the lock was taken, and another undo may have come first.
		if (note === undefined) assertNotUndone(listRuns(root), run.id);
		const [restored = [], withdrawn = []] = note === undefined ? [run.withdrawn, run.remembered] : [];
		const remembered = [
			...undoneProposals(run, note).map(({key}): Decision => ({kind: 'undone', key})),
			...holdsAfterUndo(root, plan),
			...restored,
		];
		const writes = [...plan.writes, ...changeDecisions(root, remembered, withdrawn)];
		const header: RunHeader = {
			version: 1,
			id: nextRunId(root),
			time: new Date().toISOString(),
			command: 'undo',
			undoes: {run: run.id, note},
			proposals: [],
			files: writes.map(write => ({path: write.path, action: actionOf(write)})),
			remembered,
			withdrawn,
		};
		const left = plan.left.map(write => setOriginalAside(root, run.id, write));
		transact(root, {header, writes}, {notify});
		try {
			removeEmptyFolders(root, run.folders);
		} catch {
			// The undo is done, and an empty folder does no harm.
		}
		return {runId: header.id, left};
	});
}

/** The run that is meant may be a damaged one, and an older one must not be undone in its place. */
function assertNoneSkipped(root: string, runs: readonly RunHeader[], chosen = '0'): void {
	const known = new Set(runs.map(({id}) => id));
	const candidates = runIds(root).filter(id => id === chosen || (Number(id) > Number(chosen) && !known.has(id)));
	const [id, error] = [...damagedRuns(root, candidates)].at(-1) ?? [];
	if (!error) return;
	throw new UsageError(
		error.message,
		`Run ${id} cannot be undone. ${error.hint} dream history lists the others, and --run <id> undoes one.`,
	);
}

function assertNotUndone(runs: readonly RunHeader[], id: string): void {
	if (undoneRuns(runs).has(id))
		throw new DreamError(`Run ${id} is already undone`, {hint: 'dream history lists the runs.'});
}

/** A file system that ignores case would open the other file of a case collision. */
function snapshotOf(file: string, hasCaseCollision: boolean): Snapshot | undefined {
	return hasCaseCollision && !listIfPresent(path.dirname(file)).includes(path.basename(file))
		? undefined
		: takeSnapshot(file);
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
