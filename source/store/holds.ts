// An undo puts a hold on the notes of what it took back: nothing removes them unattended until their owner edits them.
import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import {roleOf} from '../kb/roles.ts';
import {holdOn} from '../pass/past-answers.ts';
import {unique} from '../support/collections.ts';
import {type Snapshot, takeSnapshot} from './disk.ts';
import {damagedRuns, listRuns, loadRun, undoneRuns} from './history.ts';
import type {RunHeader, Write} from './run-record.ts';
import {isPlainFile} from './side-files.ts';
import {noteOf} from './stored-snapshot.ts';

/** The run that is reversed, the one note of it if not all, and the undo's own writes. */
type Undo = {readonly run: RunHeader; readonly note?: string; readonly writes: readonly Write[]};

export function undoneProposals({proposals}: RunHeader, note: string | undefined): RunHeader['proposals'] {
	return proposals.filter(({notes}) => note === undefined || notes.includes(note));
}

/** A hold on each note as the undo leaves it. One that the undo does not write is read from disk, unless it changed after `time`. */
export function holdsAfterUndo(root: string, {run, note, writes}: Undo, time = Number.POSITIVE_INFINITY): Decision[] {
	const written = new Map(writes.map(({path, after}) => [path, after]));
	const paths = unique([...undoneProposals(run, note).flatMap(({notes}) => notes), ...(note ? [note] : [])]);
	return paths
		.filter(path => roleOf(path, '') === 'note' || roleOf(path, '') === 'inbox')
		.flatMap(path => {
			const snapshot = written.has(path) ? written.get(path) : snapshotIfPlainFile(`${root}/${path}`);
			const held = snapshot && (written.has(path) || snapshot.mtime <= time) ? noteOf(path, snapshot) : undefined;
			return held ? [holdOn(held)] : [];
		});
}

/** The first release remembered only the proposals that an undo took back. Their notes are looked up in history. */
export function withRecordedHolds(loaded: Draft): Draft {
	const {root, decisions} = loaded.kb;
	if (decisions.isEmpty) return loaded;
	const runs = listRuns(root);
	const undone = undoneRuns(runs);
	const holds = runs.flatMap(({id, time, undoes, remembered}) => {
		const run = undoes && !undone.has(id) ? runs.find(other => other.id === undoes.run) : undefined;
		const keys = new Set(run?.proposals.map(({key}) => key));
		const lacksHolds = remembered.every(({kind, key}) => keys.has(key) && decisions.has(kind, key));
		if (!run || !lacksHolds || damagedRuns(root, [id]).size > 0) return [];
		return holdsAfterUndo(root, {run, note: undoes?.note, writes: loadRun(root, id).writes}, Date.parse(time));
	});
	return holds.length === 0 ? loaded : loaded.with({kb: {...loaded.kb, decisions: decisions.with(holds)}});
}

/** dream never removes a symlink, and a name from history may by now be a folder. */
function snapshotIfPlainFile(file: string): Snapshot | undefined {
	return isPlainFile(file) ? takeSnapshot(file) : undefined;
}
