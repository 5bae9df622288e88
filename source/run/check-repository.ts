import type {Note} from '../note/note.ts';
import type {Warnings} from '../recall/entries.ts';
import {findingsOf} from '../repository/findings.ts';
import type {Staleness} from '../repository/stale-references.ts';
import {groupBy} from '../support/collections.ts';
import {findRepository} from './find-repository.ts';

/** An agent waits for its notes, so a history that takes longer than this gives fewer warnings. */
const maxRecallMilliseconds = 2000;

type Where = {readonly root: string; readonly repo?: string; readonly cwd?: string};

/** What the repository of a KB refutes in these files. */
export async function checkRepository(
	files: readonly Note[],
	{root, repo, cwd}: Where,
	maxMilliseconds?: number,
): Promise<Staleness> {
	const repository = await findRepository(root, repo, cwd);
	if (repository === undefined) return {stale: []};
	const {findStaleReferences} = await import('../repository/stale-references.ts');
	return findStaleReferences(files, {root, repository, maxMilliseconds});
}

/** The same for notes that are about to be served. */
export async function warningsFor(notes: readonly Note[], where: Where): Promise<Warnings> {
	const {stale} = await checkRepository(notes, where, maxRecallMilliseconds);
	const byNote = [...groupBy(stale, ({note}) => note.path)];
	return new Map(byNote.map(([path, own]) => [path, findingsOf(own).map(({message}) => message)]));
}
