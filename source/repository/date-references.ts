import path from 'node:path';
import type {Kb} from '../kb/kb.ts';
import type {Note} from '../note/note.ts';
import {millisecondsPerDay} from '../support/days.ts';
import {isInside, realOrResolved} from '../support/files.ts';
import {blameLines} from './committed-lines.ts';
import type {History} from './history.ts';
import {LineDates, lineOf} from './line-dates.ts';
import {mainLineOf} from './log.ts';
import type {Reference} from './references.ts';
import type {Dated} from './verdict.ts';

export type Citing = {readonly note: Note; readonly references: readonly Reference[]};

/** Finds the commit at which each reference was written. One that is older than the history is left out. */
export async function dateReferences(history: History, kb: Kb, files: readonly Citing[]): Promise<Dated[]> {
	const folder = memoryFolderIn(history, kb);
	const pathOf = ({origin}: Note): string | undefined =>
		pathInRepository(history, realOrResolved(path.resolve(kb.root, origin)));
	const others = files.flatMap(({note}) => pathOf(note) ?? []).filter(file => !file.startsWith(`${folder}/`));
	const [log, blame] = await Promise.all([history.log(), blameLines(history, folder ? [folder, ...others] : others)]);
	const commits = new Map(log.commits.map(commit => [commit.id, commit]));
	const mainLine = mainLineOf(log);
	const lineDates = new LineDates(kb.root);

	const dated = files.flatMap(({note, references}) => {
		const file = pathOf(note);
		return references.flatMap((reference): Dated[] => {
			const commit = file && commits.get(blame(file, lineOf(note, reference)) ?? '');
			if (commit) return [{reference, commit}];

			const time = lineDates.timeOf(note, reference);
			const [before, dayAfter] = [time, time + millisecondsPerDay].map(limit =>
				mainLine.find(each => each.time <= limit),
			);
			return before ? [{reference, commit: before, dayAfter}] : [];
		});
	});
	lineDates.save();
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
