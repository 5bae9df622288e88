import {decisionsPath} from '../source/kb/decisions.ts';
import {loadKb} from '../source/kb/load.ts';
import {splitKbPath} from '../source/kb/locate.ts';
import {statePaths} from '../source/kb/state.ts';
import {findRecordedPath, listRuns, loadRun, reportDamagedRuns, runsOn, undoneRuns} from '../source/store/history.ts';
import {maskCopiesFromHistory, redactHistory} from '../source/store/purge.ts';
import {describeUnfinishedRun} from '../source/store/recovery.ts';
import type {RunHeader} from '../source/store/run-record.ts';
import {noteOf} from '../source/store/stored-snapshot.ts';
import {groupBy} from '../source/support/collections.ts';
import {plural} from '../source/support/text.ts';
import {chooseKb} from './cli/choose-kb.ts';
import type {KbFlags} from './cli/flags.ts';
import {print, printJson, warn} from './cli/output.ts';
import {markAsWritten} from './cli/streams.ts';

type HistoryFlags = KbFlags & {readonly run?: string; readonly note?: string; readonly redact?: boolean};

type FileRecord = RunHeader['files'][number] & {readonly reasons: readonly string[]; readonly original?: string};

const ownFiles = new Set<string>([...statePaths, decisionsPath]);

/** `dream history`: the runs, or what one run did, or what happened to one note. */
export async function history(path: string | undefined, flags: HistoryFlags): Promise<void> {
	const kbPath = await chooseKb(path, flags, {takesRepository: true});
	const {root, file} = splitKbPath(kbPath);
	if (flags.redact) {
		maskCopiesFromNotes(kbPath);
		await redactHistory(root, warn);
		markAsWritten();
		print('The secrets in history are masked, and the caches of this KB are cleared.');
		return;
	}

	const unfinished = describeUnfinishedRun(root);
	if (unfinished) warn(unfinished);
	const damaged = flags.run === undefined ? reportDamagedRuns(root, warn) : new Map<string, Error>();

	const all = listRuns(root);
	const undone = undoneRuns(all);
	const note = flags.note === undefined ? undefined : findRecordedPath(all, flags.note);
	const chosen = flags.run === undefined ? runsOn(all, file) : [loadRun(root, flags.run).header];
	const isDetailed = note !== undefined || flags.run !== undefined;
	if (isDetailed) {
		maskCopiesFromNotes(kbPath);
		maskCopiesFromHistory(root);
	}
	const runs = chosen
		.filter(({files}) => note === undefined || files.some(each => each.path === note))
		.map(run => ({run, files: isDetailed && !damaged.has(run.id) ? recordsOf(root, run, note) : undefined}));

	if (flags.json) {
		printJson({
			version: 1,
			kb: root,
			runs: runs.map(({run, files}) => ({...toJson(run), undone: undone.has(run.id), ...(files && {files})})),
			...(damaged.size > 0 && {damaged: [...damaged].map(([id, {message}]) => ({id, message}))}),
		});
	} else {
		const blocks = runs.map(({run, files = []}) =>
			[
				describeRun(run, undone.has(run.id)) + (damaged.has(run.id) ? '  (damaged)' : ''),
				...files.map(describeFile),
			].join('\n\n'),
		);
		const none = damaged.size > 0 ? 'No run can be read.' : 'No runs yet.';
		print(blocks.length === 0 ? none : blocks.join(isDetailed ? '\n\n' : '\n'));
	}
}

/** Loading a KB makes its secrets known. */
function maskCopiesFromNotes(kbPath: string): void {
	try {
		loadKb(kbPath);
	} catch {
		// History must open even where the notes do not, since it may be the way to get them back.
	}
}

function toJson({id, time, command, undoes, proposals, files}: RunHeader): Record<string, unknown> {
	return {
		id,
		time,
		command,
		undoes,
		proposals: proposals.map(({stage, notes, summary, reason}) => ({stage, notes, summary, reason})),
		files,
	};
}

function recordsOf(root: string, run: RunHeader, note: string | undefined): FileRecord[] {
	const originals = new Map(
		loadRun(root, run.id).writes.map(({path, before}) => [path, before && noteOf(path, before)?.text]),
	);
	const reasons = groupBy(
		run.proposals.flatMap(proposal => proposal.notes.map(path => ({path, proposal}))),
		({path}) => path,
	);
	return run.files
		.filter(file => (note === undefined ? !ownFiles.has(file.path) : file.path === note))
		.map(file => ({
			...file,
			reasons: (reasons.get(file.path) ?? []).map(({proposal}) => `${proposal.stage}: ${proposal.reason}`),
			original: originals.get(file.path),
		}));
}

function describeRun({id, time, command, undoes, proposals, files}: RunHeader, isUndone: boolean): string {
	const stages = [...groupBy(proposals, ({stage}) => stage)]
		.map(([stage, done]) => `${stage} ${done.length}`)
		.join(', ');
	const what = undoes ? `of run ${undoes.run}${undoes.note ? `, ${undoes.note} only` : ''}` : stages;
	const count = plural(files.filter(file => !ownFiles.has(file.path)).length, 'file');
	return `${id.padStart(3)}  ${time.slice(0, 16).replace('T', ' ')} UTC  ${command.padEnd(6)}  ${count}  ${what}${isUndone ? '  (undone)' : ''}`;
}

function describeFile({path, action, replacedBy, reasons, original}: FileRecord): string {
	const quoted =
		original
			?.trimEnd()
			.split('\n')
			.map(line => `  | ${line}`) ?? [];
	return [
		`${path}: ${action}d${replacedBy ? `, replaced by ${replacedBy}` : ''}`,
		...reasons.map(reason => `  ${reason}`),
		...quoted,
	].join('\n');
}
