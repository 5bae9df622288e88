// What a choice does, told from its edits. The report and the guards go by this, and not by what a stage says of itself.
import type {Draft} from '../kb/draft.ts';
import {isReminder} from '../kb/roles.ts';
import type {Note} from '../note/note.ts';
import type {Choice} from './proposal.ts';

/** The owner's notes that a choice deletes. */
export function notesDeletedBy({edits}: Choice, draft: Draft): Note[] {
	return edits.flatMap(({kind, path}) => {
		const file = kind === 'delete' ? draft.at(path) : undefined;
		return file?.role === 'note' && !isReminder(file) ? file : [];
	});
}

/** How a choice takes notes away: into another note, into new ones, or for good. */
export function removalKindOf(choice: Choice, draft: Draft): 'merge' | 'split' | 'prune' | undefined {
	const deleted = notesDeletedBy(choice, draft);
	if (deleted.length === 0) return undefined;
	const isMerge = choice.edits.some(edit => edit.kind === 'delete' && edit.isMerged);
	if (isMerge && deleted.every(({entry}) => entry)) return 'merge';
	if (deleted.some(({text}) => choice.removes.some(removal => removal.text === text))) return 'prune';
	if (isMerge) return 'merge';
	return choice.edits.some(({kind}) => kind === 'create') ? 'split' : 'prune';
}
