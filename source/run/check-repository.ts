import type {Draft} from '../kb/draft.ts';
import {instructionFilesOf} from '../kb/instructions.ts';
import type {Kb} from '../kb/kb.ts';
import type {Note} from '../note/note.ts';
import type {Warnings} from '../recall/entries.ts';
import {findingsOf} from '../repository/findings.ts';
import type {Staleness} from '../repository/stale-references.ts';
import {groupBy, unique} from '../support/collections.ts';
import {findRepository} from './find-repository.ts';

/** An agent waits for its notes, so a history that takes longer than this gives fewer warnings. */
const maxRecallMilliseconds = 2000;

/** The repository that `--repo` names, and where the agent works. */
type Where = {readonly repo?: string; readonly cwd?: string};

/** What the repository of a KB refutes in its indexes, notes and instruction files. */
export function checkRepository(draft: Draft, where: Where): Promise<Staleness> {
	return checkFiles([...draft.texts, ...instructionFilesOf(draft)], draft.kb, where);
}

/** The same for notes that are about to be served. */
export async function warningsFor(notes: readonly Note[], draft: Draft, where: Where): Promise<Warnings> {
	const files = unique(notes.map(note => draft.entryFileOf(note.path)?.file ?? note));
	const {stale} = await checkFiles(files, draft.kb, where, maxRecallMilliseconds);
	const byEntry = groupBy(
		stale,
		({note, reference}) => draft.entryFileOf(note.path)?.entryAt(reference.from)?.path ?? '',
	);
	const byNote = [...groupBy(stale, ({note}) => note.path), ...byEntry];
	return new Map(byNote.map(([path, own]) => [path, findingsOf(own).map(({message}) => message)]));
}

async function checkFiles(
	files: readonly Note[],
	kb: Kb,
	{repo, cwd}: Where,
	maxMilliseconds?: number,
): Promise<Staleness> {
	const repository = await findRepository(kb.root, repo ?? kb.project, cwd);
	if (repository === undefined) return {stale: []};
	const {findStaleReferences} = await import('../repository/stale-references.ts');
	return findStaleReferences(files, {kb, repository, maxMilliseconds});
}
