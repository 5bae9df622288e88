import fs from 'node:fs';
import {roleOf} from '../kb/roles.ts';
import {decode, encode} from '../note/encoding.ts';
import {stemOf} from '../note/names.ts';
import {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {kbCacheFolder} from '../support/user-folders.ts';
import type {Snapshot} from './disk.ts';
import {listRuns, loadRun, runIds, withPredecessors} from './history.ts';
import {originalsFolder, runFile, writablePath} from './paths.ts';
import {type Run, writeRun} from './run-record.ts';
import {asWriter, type Notify} from './writer.ts';

/** A shorter line may well stand in other notes for its own reasons. */
const shortestTrace = 12;

/** The last version of each note that is now only in history. */
export function removedNotes(root: string): Note[] {
	const notes = new Map<string, Note>();
	for (const id of runIds(root)) {
		for (const {path, before, after} of loadRun(root, id).writes) {
			const note = before && !after && roleOf(path, '') === 'note' ? noteOf(path, before) : undefined;
			if (note && !fs.existsSync(`${root}/${path}`)) notes.set(path, note);
		}
	}
	return [...notes.values()];
}

/** Erases every version of some notes from history, with the notes merged into them and their lines in other files. */
export function purgeNotes(root: string, paths: readonly string[], notify: Notify): Promise<void> {
	return asWriter(root, notify, () => {
		const purged = withPredecessors(listRuns(root), paths);
		const traces = tracesOf(root, purged);
		const stems = [...purged].map(stemOf);
		rewriteHistory(root, ({header, writes}) => ({
			header: {
				...header,
				undoes:
					header.undoes?.note !== undefined && purged.has(header.undoes.note)
						? {...header.undoes, note: ''}
						: header.undoes,
				proposals: header.proposals.filter(
					({notes, summary, reason}) =>
						!notes.some(note => purged.has(note)) &&
						![...traces, ...stems].some(trace => `${summary} ${reason}`.includes(trace.slice(0, 40))),
				),
				files: header.files.filter(({path}) => !purged.has(path)),
			},
			writes: writes
				.filter(({path}) => !purged.has(path))
				.map(({path, before, after}) => {
					const erase = (text: string): string => withoutTraces(path, text, traces, stems);
					return {path, before: changeText(before, erase), after: changeText(after, erase)};
				}),
		}));
	});
}

/** Masks the secrets in every original that history holds. An undo then brings back the mask instead. */
export function redactHistory(root: string, notify: Notify): Promise<void> {
	return asWriter(root, notify, () =>
		rewriteHistory(root, ({header, writes}) => ({
			header,
			writes: writes.map(({path, before, after}) => ({
				path,
				before: changeText(before, maskSecrets),
				after: changeText(after, maskSecrets),
			})),
		})),
	);
}

function rewriteHistory(root: string, change: (run: Run) => Run): void {
	for (const id of runIds(root)) writeRun(runFile(root, id), change(loadRun(root, id)));
	fs.rmSync(writablePath(root, originalsFolder), {recursive: true, force: true});
	fs.rmSync(kbCacheFolder(root), {recursive: true, force: true});
}

function tracesOf(root: string, paths: ReadonlySet<string>): string[] {
	const versions = runIds(root).flatMap(id =>
		loadRun(root, id).writes.flatMap(({path, before, after}) =>
			paths.has(path) ? [before, after].flatMap(snapshot => (snapshot && noteOf(path, snapshot)) ?? []) : [],
		),
	);
	const lines = versions.flatMap(note => [
		note.fields.description ?? '',
		...note.claims.flatMap(({text}) => text.split('\n')),
	]);
	return unique(lines.map(line => line.trim().replace(/[.。]$/, ''))).filter(line => line.length >= shortestTrace);
}

/** Another note's words are its own. Only indexes and inbox files hold copies of a note's. */
function withoutTraces(path: string, text: string, traces: readonly string[], stems: readonly string[]): string {
	const role = roleOf(path, '');
	if (role !== 'index' && role !== 'inbox') return text;
	const marks = [...traces, ...stems.flatMap(stem => [`/${stem}.md`, `(${stem}.md`, `[[${stem}]]`])];
	return text
		.split('\n')
		.filter(line => !marks.some(mark => line.includes(mark)))
		.join('\n');
}

function changeText(snapshot: Snapshot | undefined, change: (text: string) => string): Snapshot | undefined {
	const note = snapshot && noteOf('', snapshot);
	return snapshot && note ? {...snapshot, bytes: encode({text: change(note.text), format: note.format})} : snapshot;
}

/** A recorded file as a note, unless it is not text. */
export function noteOf(path: string, {bytes, mtime}: Snapshot): Note | undefined {
	try {
		return new Note({path, origin: path, role: 'note', mtime, ...decode(bytes)});
	} catch {
		return undefined;
	}
}
