import type {Draft} from '../../kb/draft.ts';
import {isEditable} from '../../kb/protection.ts';
import {indexName, isWorkingFile} from '../../kb/roles.ts';
import type {Note} from '../../note/note.ts';
import {type PassContext, type Stage, type StageResult, withJudge} from '../../pass/stage.ts';
import {groupBy} from '../../support/collections.ts';
import {addMissing} from './add-missing.ts';
import {archiveOldSections} from './archive.ts';
import {dropDeadEntries} from './dead-entries.ts';
import {fitBudget} from './overflow.ts';
import {regenerate} from './regenerate.ts';
import {correctHooks, refreshHooks} from './stale-hooks.ts';

export const index: Stage = {
	name: 'index',
	purpose: 'keep MEMORY.md complete, true and within what the agent loads',
	meta: {section: 'other', rule: 'index', severity: 'warning'},
	// They edit the same file, so each must see what the one before it left.
	steps: [
		followChangedNotes,
		mendEntries,
		listNotes,
		archiveOldSections,
		keepWithinBudget,
		withJudge(() => import('./judged.ts')),
	],
};

function followChangedNotes(draft: Draft, {loaded}: PassContext): StageResult {
	const files = draft.kb.layout.isManaged ? editableIndexes(draft) : [];
	return {offers: files.flatMap(file => refreshHooks(draft, loaded, file))};
}

function mendEntries(draft: Draft, {today}: PassContext): StageResult {
	return {
		offers: editableIndexes(draft).flatMap(file => [
			...dropDeadEntries(draft, file),
			...correctHooks(draft, file, today),
		]),
	};
}

function listNotes(draft: Draft): StageResult {
	const list = draft.kb.layout.isManaged ? regenerate : addMissing;
	return {offers: [...notesByIndex(draft)].flatMap(([path, notes]) => list(draft, path, notes))};
}

function keepWithinBudget(draft: Draft, {loaded}: PassContext): StageResult {
	const results = draft.indexes
		.filter(({stem, path}) => `${stem}.md` === indexName && draft.entryFileOf(path)?.memory.client !== 'OpenClaw')
		.map(file => fitBudget(draft, loaded, file));
	return {offers: results.flatMap(({offers}) => offers), findings: results.flatMap(({findings}) => findings)};
}

function editableIndexes(draft: Draft): Note[] {
	return draft.indexes.filter(file => isEditable(file, draft));
}

/** The notes of each scope whose index dream may write. */
function notesByIndex(draft: Draft): Map<string, Note[]> {
	const listable = [...draft.noteFiles, ...draft.reminders].filter(
		note =>
			!note.path.startsWith('.') &&
			!isWorkingFile(note.path) &&
			!note.hasConflictMarkers &&
			(note.frontmatter || !draft.kb.layout.isManaged),
	);
	const groups = groupBy(listable, note => draft.scopeOf(note.path) + indexName);
	for (const path of groups.keys()) {
		const file = draft.files.get(path);
		if (draft.kb.otherPaths.has(path) || (file && (file.role !== 'index' || !isEditable(file, draft))))
			groups.delete(path);
	}
	return groups;
}
