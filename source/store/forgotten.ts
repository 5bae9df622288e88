import fs from 'node:fs';
import {stemOf} from '../support/file-names.ts';
import {listRuns, runIds, undoneRuns, withPredecessors} from './history.ts';
import type {RunHeader} from './run-record.ts';

/**
 * History for someone other than the owner, newest first. Any reason given in a run that concerned a forgotten note
 * may quote that note, so such a run keeps only the names of its other files.
 */
export function runsWithoutForgotten(root: string): RunHeader[] {
	const runs = listRuns(root);
	// A run whose header is lost may have been a `forget`.
	const hasGaps = runs.length < runIds(root).length;
	const forgotten = withPredecessors(runs, [...forgottenPaths(runs), ...(hasGaps ? missingPaths(root, runs) : [])]);
	const stems = [...forgotten].map(stemOf);
	const isVisible = (path: string | undefined): boolean => path === undefined || !forgotten.has(path);
	const namesNoForgottenNote = ({notes, summary, reason}: RunHeader['proposals'][number]): boolean =>
		notes.every(isVisible) && !stems.some(stem => `${summary} ${reason}`.includes(stem));

	return runs
		.filter(({command}) => command !== 'forget')
		.map(run => {
			const files = run.files.filter(({path, replacedBy}) => isVisible(path) && isVisible(replacedBy));
			const isUnaffected = files.length === run.files.length && run.proposals.every(namesNoForgottenNote);
			return isUnaffected ? run : {...run, files, proposals: [], undoes: run.undoes && {run: run.undoes.run}};
		});
}

/** What `forget` deleted or took an entry from, and no undo has brought back. */
function forgottenPaths(runs: readonly RunHeader[]): string[] {
	const undone = undoneRuns(runs);
	const standing = runs.filter(({id}) => !undone.has(id));
	const isRestored = (run: string, note: string): boolean =>
		standing.some(({undoes}) => undoes?.run === run && undoes.note === note);
	return standing
		.filter(({command}) => command === 'forget')
		.flatMap(({id, files, proposals}) =>
			files.filter(
				({path, action}) =>
					(action === 'delete' || proposals.some(({notes}) => notes.includes(path))) && !isRestored(id, path),
			),
		)
		.map(({path}) => path);
}

/** The notes that history names and that are gone, though the last run to name them did not remove them. */
function missingPaths(root: string, runs: readonly RunHeader[]): string[] {
	const wasRemoved = new Map<string, boolean>();
	for (const {proposals, files} of runs.toReversed()) {
		for (const path of proposals.flatMap(({notes}) => notes)) wasRemoved.set(path, false);
		for (const {path, action} of files) wasRemoved.set(path, action === 'delete');
	}
	return [...wasRemoved.keys()].filter(path => !wasRemoved.get(path) && !fs.existsSync(`${root}/${path}`));
}
