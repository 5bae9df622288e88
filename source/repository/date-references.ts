import path from 'node:path';
import type {Kb} from '../kb/kb.ts';
import type {Note} from '../note/note.ts';
import {lineStart, nextLineStart} from '../note/splice.ts';
import {isInside, realOrResolved} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import {Cache} from './cache.ts';
import {blameLines} from './committed-lines.ts';
import type {History} from './history.ts';
import {mainLineOf} from './log.ts';
import type {Reference} from './references.ts';
import type {Dated} from './verdict.ts';

export type Citing = {readonly note: Note; readonly references: readonly Reference[]};

const day = 86_400_000;

/** Finds the commit at which each reference was written. One that is older than the history is left out. */
export async function dateReferences(history: History, kb: Kb, files: readonly Citing[]): Promise<Dated[]> {
	const folder = memoryFolderIn(history, kb);
	const pathOf = ({origin}: Note): string | undefined =>
		pathInRepository(history, realOrResolved(path.resolve(kb.root, origin)));
	const others = files.flatMap(({note}) => pathOf(note) ?? []).filter(file => !file.startsWith(`${folder}/`));
	const [log, blame] = await Promise.all([history.log(), blameLines(history, folder ? [folder, ...others] : others)]);
	const commits = new Map(log.commits.map(commit => [commit.id, commit]));
	const mainLine = mainLineOf(log);
	// An edit gives a note a new date, and its other lines must keep the old one.
	const firstSeen = new Cache<number>(kb.root, 'line-dates');

	const dated = files.flatMap(({note, references}) => {
		const file = pathOf(note);
		return references.flatMap((reference): Dated[] => {
			const line = note.text.slice(lineStart(note.text, reference.from), nextLineStart(note.text, reference.from));
			const commit = file && commits.get(blame(file, line) ?? '');
			if (commit) return [{reference, commit}];

			const key = digest(reference.kind, line.trim());
			const time = Math.min(timeOf(note, reference), firstSeen.get(key) ?? Number.POSITIVE_INFINITY);
			firstSeen.set(key, time);
			const [before, dayAfter] = [time, time + day].map(limit => mainLine.find(each => each.time <= limit));
			return before ? [{reference, commit: before, dayAfter}] : [];
		});
	});
	firstSeen.save();
	return dated;
}

/** The folder of the repository that holds the memory, if one does. */
export function memoryFolderIn(history: History, {root, isRepository}: Kb): string | undefined {
	return isRepository ? undefined : pathInRepository(history, root);
}

/** With forward slashes, or nothing for the top and for what is outside it. */
function pathInRepository({top}: History, file: string): string | undefined {
	return (isInside(top, file) && path.relative(top, file).replaceAll(path.sep, '/')) || undefined;
}

/** A line number is only right for one version, and may have been edited since the date that the note states. */
function timeOf({fields, mtime}: Note, {kind}: Reference): number {
	const stated = kind === 'line' ? undefined : (fields.updated ?? fields.created);
	return stated ? Math.min(Date.parse(stated) + day, mtime) : mtime;
}
