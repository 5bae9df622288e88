import fs from 'node:fs';
import {roleOf} from '../kb/roles.ts';
import {encode} from '../note/encoding.ts';
import type {Note} from '../note/note.ts';
import {holdsWordsOf} from '../recall/holds-words.ts';
import {maskCopiesFrom} from '../secrets/files.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {UsageError} from '../support/errors.ts';
import {stemOf} from '../support/file-names.ts';
import {readIfPresent} from '../support/files.ts';
import {journalsSetAside} from './damaged-journal.ts';
import type {Snapshot} from './disk.ts';
import {damagedRuns, intactRuns, listRuns, withPredecessors} from './history.ts';
import {historyFolder, originalsFolder, runFile, writablePath} from './paths.ts';
import {type Erased, purgeCopies} from './purge-copies.ts';
import {eraseEntries} from './purge-entries.ts';
import {type Run, writeRun} from './run-record.ts';
import {noteOf} from './stored-snapshot.ts';
import {type Notify, withWriteLock} from './writer.ts';

/** A shorter line may well stand in other notes for its own reasons. */
const minErasedLength = 12;

/** The last version of each note that is now only in history. */
export function removedNotes(root: string): Note[] {
	const notes = new Map<string, Note>();
	for (const {writes} of intactRuns(root)) {
		for (const {path, before, after} of writes) {
			const last = after ?? before;
			const isGone = roleOf(path, '') === 'note' && !fs.existsSync(`${root}/${path}`);
			const note = last && isGone ? noteOf(path, last) : undefined;
			if (note) notes.set(path, note);
		}
	}
	return [...notes.values()];
}

/** The inbox files that `forget` took items from, as they were before. */
export function forgottenInboxFiles(root: string): Note[] {
	const files: Note[] = [];
	for (const {header, writes} of intactRuns(root)) {
		for (const {path, before} of header.command === 'forget' ? writes : []) {
			const file = before && roleOf(path, '') === 'inbox' ? noteOf(path, before) : undefined;
			if (file) files.push(file.with({role: 'inbox'}));
		}
	}
	return files;
}

/** The runs that hold a query's words in a line which its file no longer has. */
export function runsHolding(root: string, query: string): string[] {
	const holdsWords = holdsWordsOf(query);
	const ids: string[] = [];
	for (const {header, writes} of intactRuns(root)) {
		const isHeld = writes.some(({path, before, after}) => {
			if (!roleOf(path, '')) return false;
			const texts = [before, after].flatMap(snapshot => (snapshot && noteOf(path, snapshot)?.text) ?? []);
			const lines = texts.filter(holdsWords).flatMap(text => text.split('\n').filter(holdsWords));
			const current = lines.length > 0 ? readIfPresent(`${root}/${path}`) : undefined;
			return lines.some(line => !current?.includes(line.trim()));
		});
		if (isHeld) ids.push(header.id);
	}
	return ids;
}

/** Erases every version of some notes from history, with the notes merged into them and their lines in other files. */
export function purgeNotes(root: string, notes: readonly Note[], query: string, notify: Notify): Promise<void> {
	const entries = notes.filter(({entry}) => entry);
	const paths = notes.flatMap(({entry, path}) => (entry ? [] : path));
	return withWriteLock(root, notify, () => {
		const purged = withPredecessors(listRuns(root), paths);
		const texts = textsToErase([...versionsOf(root, purged), ...entries]);
		const stems = [...purged].map(stemOf);
		rewriteHistory({root, query, sentences: texts}, ({header, writes}) => ({
			header: {
				...header,
				undoes:
					header.undoes?.note !== undefined && purged.has(header.undoes.note)
						? {...header.undoes, note: ''}
						: header.undoes,
				proposals: header.proposals.filter(
					({notes, summary, reason}) =>
						!notes.some(note => purged.has(note) || entries.some(({file}) => file === note)) &&
						![...texts, ...stems].some(erased => `${summary} ${reason}`.includes(erased.slice(0, 40))),
				),
				files: header.files.filter(({path}) => !purged.has(path)),
			},
			writes: writes
				.filter(({path}) => !purged.has(path))
				.map(({path, before, after}) => {
					const held = entries.filter(({file}) => file === path);
					const erase = (text: string): string =>
						eraseTexts(path, held.length > 0 ? eraseEntries(text, held, texts) : text, texts, stems);
					return {path, before: changeText(before, erase), after: changeText(after, erase)};
				}),
		}));
	});
}

/** Masks the secrets in every original that history holds. An undo then brings back the mask instead. */
export function redactHistory(root: string, notify: Notify): Promise<void> {
	return withWriteLock(root, notify, () => {
		maskCopiesFromHistory(root);
		rewriteHistory({root}, ({header, writes}) => ({
			header,
			writes: writes.map(({path, before, after}) => ({
				path,
				before: changeText(before, maskSecrets),
				after: changeText(after, maskSecrets),
			})),
		}));
	});
}

/** One file may hold, with no label, a secret that another labelled, in any run. */
export function maskCopiesFromHistory(root: string): void {
	for (const {writes} of intactRuns(root)) {
		const versions = writes.flatMap(({path, before, after}) => [before, after].map(each => each && noteOf(path, each)));
		maskCopiesFrom(versions.filter(version => version !== undefined));
	}
}

function rewriteHistory(erased: Erased & {readonly root: string}, change: (run: Run) => Run): void {
	const {root} = erased;
	try {
		for (const run of intactRuns(root)) writeRun(runFile(root, run.header.id), change(run));
		fs.rmSync(writablePath(root, originalsFolder), {recursive: true, force: true});
	} finally {
		purgeCopies(erased);
	}
	assertAllSearched(root);
}

/** A record that cannot be read can be neither searched nor rewritten, and may hold what was to be erased. */
export function assertAllSearched(root: string): void {
	const unread = [...damagedRuns(root).keys()].map(id => `${historyFolder}/${id}.jsonl`);
	const files = [...unread, ...journalsSetAside(root)].map(name => `${root}/${name}`);
	if (files.length === 0) return;
	throw new UsageError(
		`What was to be erased may still be in ${files.join(' and ')}, which dream cannot read`,
		'The rest of history is clear. Delete what is damaged to finish.',
	);
}

function versionsOf(root: string, paths: ReadonlySet<string>): Note[] {
	const versions: Note[] = [];
	for (const {writes} of intactRuns(root)) {
		for (const {path, before, after} of writes.filter(write => paths.has(write.path)))
			versions.push(...[before, after].flatMap(snapshot => (snapshot && noteOf(path, snapshot)) ?? []));
	}
	return versions;
}

function textsToErase(versions: readonly Note[]): string[] {
	const lines = versions.flatMap(note => [
		note.fields.description ?? '',
		...note.claims.flatMap(({text}) => text.split('\n')),
	]);
	return unique(lines.map(line => line.trim().replace(/[.。]$/, ''))).filter(line => line.length >= minErasedLength);
}

/** Another note's words are its own. Only indexes and inbox files hold copies of a note's. */
function eraseTexts(path: string, text: string, texts: readonly string[], stems: readonly string[]): string {
	const role = roleOf(path, '');
	if (role !== 'index' && role !== 'inbox') return text;
	const marks = [...texts, ...stems.flatMap(stem => [`/${stem}.md`, `(${stem}.md`, `[[${stem}]]`])];
	return text
		.split('\n')
		.filter(line => !marks.some(mark => line.includes(mark)))
		.join('\n');
}

function changeText(snapshot: Snapshot | undefined, change: (text: string) => string): Snapshot | undefined {
	const note = snapshot && noteOf('', snapshot);
	return snapshot && note ? {...snapshot, bytes: encode({text: change(note.text), format: note.format})} : snapshot;
}
