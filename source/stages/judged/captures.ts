import type {Draft} from '../../kb/draft.ts';
import {type InboxItem, inboxItems, isTextCapture} from '../../kb/inbox-items.ts';
import type {Note} from '../../note/note.ts';
import {contains} from '../../note/splice.ts';
import {type Removal, removal} from '../../pass/proposal.ts';
import type {Day} from '../../support/days.ts';
import {ItemSorter} from '../ingesting/sort-item.ts';
import {asNote} from '../ingesting/write-item.ts';

/** An inbox item, its file, and the item read as a note under its headings. */
export type Capture = {readonly file: Note; readonly item: InboxItem; readonly words: Note};

/** The items that rules would write into notes. A file with frontmatter was made to be kept, and a forgotten fact is never sent. */
export function capturesIn(draft: Draft, today: Day): Capture[] {
	const files = draft.inbox.filter(file => isTextCapture(file) && !file.unwritable && !file.frontmatter);
	if (files.length === 0) return [];
	const sorter = new ItemSorter(draft, today);
	return files
		.flatMap(file => inboxItems(file).map(item => ({file, item, words: asNote(file, item)})))
		.filter(({words}) => ['new', 'join'].includes(sorter.sort(words).kind));
}

export function claimsOf({file, item}: Capture): Removal[] {
	return file.claims.filter(claim => contains(item, claim)).map(({text}) => removal(file, text));
}
