import type {Draft} from '../../kb/draft.ts';
import {isEditable} from '../../kb/protection.ts';
import {indexName, isWorkingFile} from '../../kb/roles.ts';
import type {Note} from '../../note/note.ts';
import type {Stage} from '../../pass/stage.ts';
import {groupBy} from '../../support/collections.ts';
import {addMissing} from './add-missing.ts';
import {dropDeadEntries} from './dead-entries.ts';
import {fitBudget} from './overflow.ts';
import {regenerate} from './regenerate.ts';
import {correctHooks, refreshHooks} from './stale-hooks.ts';

const name = 'index';
const purpose = 'keep MEMORY.md complete, true and within what the agent loads';

/** Several steps under one name. They edit the same file, so each must see what the one before it left. */
export const indexSteps: readonly Stage[] = [
	{
		name,
		purpose,
		propose: (draft, {loaded}) => ({
			offers: draft.kb.layout.isManaged
				? editableIndexes(draft).flatMap(index => refreshHooks(draft, loaded, index))
				: [],
		}),
	},
	{
		name,
		purpose,
		propose: draft => ({
			offers: editableIndexes(draft).flatMap(index => [
				...dropDeadEntries(draft, index),
				...correctHooks(draft, index),
			]),
		}),
	},
	{
		name,
		purpose,
		propose: draft => ({
			offers: [...notesByIndex(draft)].flatMap(([path, notes]) =>
				draft.kb.layout.isManaged ? regenerate(draft, path, notes) : addMissing(draft, path, notes),
			),
		}),
	},
	{
		name,
		purpose,
		propose(draft, {loaded}) {
			const results = draft.indexes
				.filter(({stem}) => `${stem}.md` === indexName)
				.map(index => fitBudget(draft, loaded, index));
			return {offers: results.flatMap(({offers}) => offers), findings: results.flatMap(({findings}) => findings)};
		},
	},
];

function editableIndexes(draft: Draft): Note[] {
	return draft.indexes.filter(index => isEditable(index, draft));
}

/** The notes of each scope whose index dream may write. */
function notesByIndex(draft: Draft): Map<string, Note[]> {
	const listable = [...draft.notes, ...draft.reminders].filter(
		note =>
			!note.path.startsWith('.') &&
			!isWorkingFile(note.path) &&
			!note.hasConflictMarkers &&
			(note.frontmatter || !draft.kb.layout.isManaged),
	);
	const groups = groupBy(listable, note => draft.scopeOf(note.path) + indexName);
	for (const path of groups.keys()) {
		const index = draft.files.get(path);
		if (draft.kb.otherPaths.has(path) || (index && !isEditable(index, draft))) groups.delete(path);
	}
	return groups;
}
