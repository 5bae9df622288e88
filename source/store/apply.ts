import type {Decision} from '../kb/decisions.ts';
import {detectLayout} from '../kb/detect-layout.ts';
import {newStateText, setStateKey} from '../kb/state.ts';
import {encode} from '../note/encoding.ts';
import type {Note} from '../note/note.ts';
import {holdsToRenew, memoryKey} from '../pass/past-answers.ts';
import {acceptedIn, changesBetween, decidedIn, filesOf, type Plan} from '../pass/plan.ts';
import {rememberLineDates} from '../repository/line-dates.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import type {Day} from '../support/days.ts';
import {changeDecisions, changeText, newFileMode} from './bookkeeping.ts';
import {haveSameBytes, type Snapshot, takeSnapshot} from './disk.ts';
import {nextRunId, reportDamagedRuns} from './history.ts';
import {writablePath} from './paths.ts';
import {expireHistory} from './retention.ts';
import {actionOf, type RunHeader, type Write} from './run-record.ts';
import {StalePlanError} from './swap.ts';
import {transact} from './transaction.ts';
import {type Notify, withWriteLock} from './writer.ts';

type ApplyOptions = {
	readonly command: 'review' | 'auto' | 'forget' | 'correct';
	readonly today: Day;
	readonly notify: Notify;
};

/** What was written. A pass that only moved `last_dream` has no run. */
export type Applied = {readonly runId?: string; readonly paths: readonly string[]};

/** Writes a plan in one transaction. Throws `StalePlanError`, with nothing written, if a file it concerns has changed. */
export function applyPlan(plan: Plan, {command, today, notify}: ApplyOptions): Promise<Applied> {
	const {root, settings} = plan.before.kb;
	return withWriteLock(root, notify, () => {
		reportDamagedRuns(root, notify);
		assertUnchanged(plan);
		const remembered = decisionsOf(plan, command);
		const changes = [...writesOf(plan), ...changeDecisions(root, remembered)];
		const stateWrites = command === 'review' || command === 'auto' ? stateWritesOf(plan, today) : [];
		const writes = [...changes.filter(({path}) => !stateWrites.some(write => write.path === path)), ...stateWrites];
		if (writes.length === 0) return {paths: []};

		const header = headerOf(plan, writes, {id: nextRunId(root), command, remembered});
		const isRecorded = changes.length > 0;
		if (command !== 'forget') rememberLineDates(root, rewrittenIn(plan));
		transact(root, {header, writes}, {isRecorded, notify});
		if (isRecorded) expireHistory(root, settings.historyDays, notify);
		return {runId: isRecorded ? header.id : undefined, paths: writes.map(({path}) => path)};
	});
}

function rewrittenIn({before, after}: Plan): Note[] {
	return changesBetween(before, after).flatMap(change =>
		change.before?.role === 'note' || change.before?.role === 'entries' ? change.before : [],
	);
}

/** A proposal also rests on notes that it leaves as they are, such as the one that already holds an inbox item. */
function assertUnchanged(plan: Plan): void {
	const {root} = plan.before.kb;
	for (const origin of new Set(acceptedIn(plan).flatMap(({proposal}) => proposal.notes))) {
		const note = plan.before.files.get(plan.before.fileNameOf(origin));
		if (note && !note.unwritable) snapshotOf(root, note);
	}
}

function snapshotOf(root: string, note: Note): Snapshot {
	const snapshot = takeSnapshot(writablePath(root, note.path));
	if (!snapshot || !haveSameBytes(snapshot.bytes, encode(note))) throw new StalePlanError(note.path);
	return snapshot;
}

function writesOf(plan: Plan): Write[] {
	const {root} = plan.before.kb;
	const writes = new Map<string, Write>();
	for (const {before, after} of changesBetween(plan.before, plan.after)) {
		const old = before && snapshotOf(root, before);
		if (before) writes.set(before.path, {...writes.get(before.path), path: before.path, before: old});
		if (after)
			writes.set(after.path, {
				...writes.get(after.path),
				path: after.path,
				after: {bytes: encode(after), mode: old?.mode ?? newFileMode, mtime: after.mtime},
			});
	}
	return [...writes.values()];
}

function decisionsOf(plan: Plan, command: ApplyOptions['command']): Decision[] {
	const unticked = decidedIn(plan).filter(
		({proposal, choice, isAnswered}) =>
			command === 'review' && isAnswered && !choice && !proposal.contenders && proposal.trust !== 'optional',
	);
	return [
		...acceptedIn(plan).flatMap(({choice}) => choice.remembers ?? []),
		...plan.dismissals,
		...holdsToRenew(plan),
		...unticked.map(({proposal}): Decision => ({kind: 'declined', key: memoryKey(proposal, plan.after)})),
	];
}

function stateWritesOf({before, after}: Plan, today: Day): Write[] {
	const {root, statePath, layout, settings, surroundings} = before.kb;
	const planned = after.files.get(statePath);
	// A `state.json` at the top of a repository is the code's own.
	if (planned?.unwritable || before.kb.isRepository) return [];
	// A run must never change which layout the KB is taken for.
	const wasDetected = !settings.layout && detectLayout(before.noteFiles, surroundings).name === layout.name;
	const wouldDrift = wasDetected && detectLayout(after.noteFiles, surroundings).name !== layout.name;
	return changeText(root, statePath, onDisk => {
		const text = (planned === before.files.get(statePath) ? onDisk : planned?.text) ?? newStateText;
		return setStateKey(wouldDrift ? setStateKey(text, ['layout'], layout.name) : text, ['last_dream'], today);
	});
}

function headerOf(
	plan: Plan,
	writes: readonly Write[],
	run: Pick<RunHeader, 'id' | 'command' | 'remembered'>,
): RunHeader {
	return {
		version: 1,
		...run,
		time: new Date().toISOString(),
		proposals: acceptedIn(plan).map(({proposal}) => ({
			stage: proposal.stage,
			notes: filesOf(proposal, plan),
			summary: maskSecrets(proposal.summary),
			reason: maskSecrets(proposal.reason),
			key: memoryKey(proposal, plan.before),
		})),
		files: writes.map(write => ({
			path: write.path,
			action: actionOf(write),
			replacedBy: write.after ? undefined : plan.after.survivorOf(write.path)?.path,
		})),
	};
}
