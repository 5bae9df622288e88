import type {Draft} from '../../kb/draft.ts';
import {create, remove} from '../../kb/edits.ts';
import {sharedFolderOf} from '../../kb/kb.ts';
import {FileNamer, writeNote} from '../../kb/new-notes.ts';
import {hiddenReminderPath, reminderSource} from '../../kb/roles.ts';
import type {Note} from '../../note/note.ts';
import {accept, everythingIn, type Offer} from '../../pass/proposal.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import type {Day} from '../../support/days.ts';

// It names no note and gives no count, so it is never out of date and never needs rewriting.
const description = 'Some notes contradict each other; ask the user to run dream and settle them';
const body =
	'An unattended run of `dream` found notes that contradict each other, and left them as they are.\n\nRun `dream` in a terminal to settle them. `dream check` lists them. This note goes when they are settled.';

export const reminder: Stage = {
	name: 'reminder',
	purpose: 'leave one note while conflicts wait for a person',
	meta: {section: 'other', rule: 'reminder', severity: 'info'},
	steps: [proposeReminder],
};

async function proposeReminder(draft: Draft, {compare, today, isUnattended}: PassContext): Promise<StageResult> {
	if (!isUnattended && draft.reminders.length === 0) return {offers: []};
	const [disputed] = (await compare(draft)).disputed;
	if (!disputed)
		return {offers: draft.reminders.filter(note => !note.fields.pinned && !note.unwritable).map(removalOf)};
	return {offers: draft.reminders.length === 0 ? [creationOf(draft, disputed, today)] : []};
}

function creationOf(draft: Draft, disputed: Note, today: Day): Offer {
	const {layout, notesFolder} = draft.kb;
	const stem = new FileNamer(draft).stemFor('project', 'dream auto reminder');
	const scope = draft.scopeOf(disputed.path);
	const shared = sharedFolderOf(draft.kb);
	const folder = scope === '' || (shared && scope.startsWith(shared)) ? notesFolder : scope;
	const path = layout.hidesReminder ? hiddenReminderPath : `${folder}${stem}.md`;
	const text = writeNote(draft, {
		stem,
		description,
		type: 'project',
		tags: ['dream'],
		created: today,
		updated: today,
		body,
		extra: {source: reminderSource},
	});
	const choice = accept('Leave a reminder', [create(path, text)], {sources: [description, body]});
	return {
		trust: 'safe',
		notes: [],
		summary: 'leave a reminder note',
		reason: 'Conflicts are never resolved unattended.',
		choices: [choice],
	};
}

function removalOf(note: Note): Offer {
	const choice = accept('Remove', [remove(note)], {removes: everythingIn(note)});
	return {
		trust: 'safe',
		notes: [note],
		summary: 'remove the reminder note',
		reason: 'No conflict is left.',
		choices: [choice],
	};
}
