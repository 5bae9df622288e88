// What waits in the inbox would be a note after the next pass, so it can be forgotten too.
import type {Note} from '../../note/note.ts';
import type {Hit} from '../../recall/search.ts';
import {groupBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {type InboxItem, isTextCapture, itemsOf} from '../inbox/items.ts';

/** Each item of an inbox file as an entry, which is searched and erased apart from its neighbours. */
export const inboxEntriesOf = memoize(
	(file: Note): ReadonlyMap<Note, InboxItem> =>
		new Map((isTextCapture(file) ? itemsOf(file) : []).map(item => [entryOf(file, item), item])),
);

function entryOf(file: Note, {from, to, labels}: InboxItem): Note {
	const over = [
		file.fields.description ?? '',
		...labels.map(label => file.text.slice(label.from, label.to).trimEnd()),
	].filter(Boolean);
	const head = over.map(line => `${line}\n\n`).join('');
	const start = Math.max(from, file.bodyFrom);
	return file.with({
		text: head + file.text.slice(start, to),
		entry: {file: file.path, line: file.lineAt(start), bodyFrom: head.length, attached: []},
	});
}

/** A hit, and the entries that go with it if it is in the inbox. */
export type Target = Hit & {readonly items: readonly Note[]};

/** An inbox file is asked about once: for all its strong matches, or else for its best weak one. */
export function targetsOf(hits: readonly Hit[]): Target[] {
	return [...groupBy(hits, ({note}) => note.path).values()].flatMap(([best, ...others]): Target | [] => {
		if (!best) return [];
		if (best.note.role !== 'inbox') return {...best, items: []};
		const items = [best, ...others.filter(({isStrong}) => isStrong)].map(({note}) => note);
		return {...best, items};
	});
}

/** What history is to lose of some items. A file with frontmatter is one item, fields and all. */
export function toErase(file: Note, items: readonly Note[]): readonly Note[] {
	return file.frontmatter ? [file] : items;
}
