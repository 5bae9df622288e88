import type {Note, Role} from '../note/note.ts';
import {wordSet} from '../support/text.ts';

export const inboxFolders = ['raw/inbox/', '.dream/inbox/'] as const;

export const indexName = 'MEMORY.md';

/** Hermes and OpenClaw keep what they know of their user here. */
export const userFileName = 'USER.md';

export const hiddenReminderPath = '.dream/dream-auto-reminder.md';

export const reminderSource = 'dream-auto';

const instructionNames = 'CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.override.md GEMINI.md copilot-instructions.md';

const documentNames = wordSet(`${instructionNames} README.md DREAM.md index.md log.md`);

const generatedByCodex = /^(memory_summary\.md$|raw_memories\.md$|phase2_workspace_diff\.md$|rollout_summaries\/)/;

/** What dream takes a file for, or nothing if it does not read the file. */
export function roleOf(path: string, notesFolder: string): Role | undefined {
	const name = path.slice(path.lastIndexOf('/') + 1);
	if (inboxFolders.some(folder => path.startsWith(folder))) return name === 'README.md' ? undefined : 'inbox';
	if (!name.endsWith('.md') || /(^|\/)raw\//.test(path)) return undefined;
	const isAmongNotes = path.startsWith(notesFolder);
	if (!isAmongNotes && path !== name) return undefined;
	if (name.startsWith('MEMORY')) return 'index';
	return isAmongNotes && !documentNames.has(name) && !name.startsWith('_') ? 'note' : 'document';
}

/** Codex's `MEMORY.md` is a handbook that it searches, and no index. What it generates from its database is not read. */
export function roleInCodexMemory(path: string): Role | undefined {
	if (isGeneratedByCodex(path)) return undefined;
	return path === indexName ? 'entries' : roleOf(path, '');
}

export function isGeneratedByCodex(path: string): boolean {
	return generatedByCodex.test(path);
}

/** Claude Code takes nothing in these folders for a memory, so no index needs to list it. */
export function isWorkingFile(path: string): boolean {
	return /(^|\/)(logs|sessions|proposals)\//.test(path);
}

export function isSourceDocument(path: string): boolean {
	return path.startsWith('raw/') && !path.startsWith(inboxFolders[0]);
}

/** The note that `--auto` leaves when it skips conflicts. */
export function isReminder(note: Note): boolean {
	return note.role === 'note' && note.fields.source === reminderSource;
}
