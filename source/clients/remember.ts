import type {Draft} from '../kb/draft.ts';
import {addToInbox, type InboxItem} from '../store/inbox.ts';
import type {Notify} from '../store/writer.ts';
import {realOrResolved} from '../support/files.ts';
import {allMemoryFolders, memoryFolderOf} from './claude/folders.ts';
import {projectOf} from './project.ts';
import type {Session} from './transcript/session.ts';

/** Puts items into a KB's inbox, and gives the paths that are new. */
export function remember(
	{kb, notes}: Draft,
	items: readonly InboxItem[],
	{cwd, notify}: {readonly cwd: string; readonly notify: Notify},
): Promise<string[]> {
	// With no notes to tell by, Claude Code's folder would be taken for a plain one, and never get an index for it to load.
	const isBlank = notes.length === 0 && kb.layout.name === 'plain' && !kb.settings.layout;
	const isClaudes =
		isBlank && [memoryFolderOf(projectOf(cwd)), ...allMemoryFolders()].map(realOrResolved).includes(kb.root);
	return addToInbox(kb, items, {notify, layout: isClaudes ? 'claude' : undefined});
}

export function itemsOf({facts}: Session): InboxItem[] {
	return [...facts].map(([key, text]) => ({key, text, source: 'transcript'}));
}
