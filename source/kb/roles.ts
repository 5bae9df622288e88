import type {Note, Role} from '../note/note.ts';
import {wordSet} from '../support/text.ts';

export const inboxFolders = ['raw/inbox/', '.dream/inbox/'] as const;

export const indexName = 'MEMORY.md';

export const reminderSource = 'dream-auto';

const bystanderNames = wordSet('README.md AGENTS.md CLAUDE.md GEMINI.md DREAM.md index.md log.md');

/** What dream takes a file for, or nothing if it does not read the file. */
export function roleOf(path: string, notesFolder: string): Role | undefined {
	const name = path.slice(path.lastIndexOf('/') + 1);
	if (inboxFolders.some(folder => path.startsWith(folder))) return name === 'README.md' ? undefined : 'inbox';
	if (!name.endsWith('.md') || /(^|\/)raw\//.test(path)) return undefined;
	const isAmongNotes = path.startsWith(notesFolder);
	if (!isAmongNotes && path !== name) return undefined;
	if (name.startsWith('MEMORY')) return 'index';
	return isAmongNotes && !bystanderNames.has(name) && !name.startsWith('_') ? 'note' : 'bystander';
}

export function isSourceDocument(path: string): boolean {
	return path.startsWith('raw/') && !path.startsWith(inboxFolders[0]);
}

/** The note that `--auto` leaves when it skips conflicts. */
export function isReminder(note: Note): boolean {
	return note.role === 'note' && note.fields.source === reminderSource;
}
