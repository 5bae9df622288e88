import type {Note} from '../../note/note.ts';
import {appendParagraph, insertAt, type Splice} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import type {Draft} from '../draft.ts';
import {type Edit, rewrite} from '../edits.ts';
import {indexEntries} from '../index-entries.ts';
import {isEditable} from '../protection.ts';
import type {EntryFile} from './entry-file.ts';
import type {Place} from './find-entries.ts';
import {introduces} from './units.ts';

/** The file that takes `count` new facts, where its agent might never read a note beside it. */
export function homeOfNewEntries(draft: Draft, count: number): EntryFile | undefined {
	const takesThem = (entryFile: EntryFile): boolean =>
		draft.kb.file !== undefined ||
		entryFile.memory.client === 'Hermes' ||
		(entryFile.memory.client === 'Claude Code' && !listsNewNotes(draft, entryFile, count));
	return draft.entryFiles.find(entryFile => takesThem(entryFile) && isEditable(entryFile.file, draft));
}

/** Adds an entry in the file's own format, where no heading or lead-in would narrow it. */
export function appendEntry(entryFile: EntryFile, words: Note): Edit {
	return rewrite(entryFile.file, [insertionOf(entryFile, words.body.trim(), true)]);
}

/** Where the text after a file's title starts. */
export function topOf({blocks, titleHeading, text}: Note): number {
	return blocks.find(({from}) => from > (titleHeading?.from ?? -1))?.group.from ?? text.length;
}

/** Whether the file is mainly an index, and lists enough of its notes that new ones are added to it unasked. */
function listsNewNotes({kb, noteFiles, resolver}: Draft, {file, entries}: EntryFile, count: number): boolean {
	if (kb.layout.isManaged) return true;
	const listed = new Set(indexEntries(file).flatMap(({link}) => resolver.noteAt(link, file.path) ?? [])).size;
	return kb.layout.trust.addToIndex === 'safe' && listed > entries().length && listed > (noteFiles.length + count) / 2;
}

/** `isFirst` says that no other entry is being added before it. */
export function insertionOf(entryFile: EntryFile, own: string, isFirst: boolean): Splice {
	const {file, memory} = entryFile;
	const {text} = file;
	const endOf = (limit: number): number => text.slice(0, limit).trimEnd().length;
	if (memory.hasSeparators) return insertAt(endOf(text.length), isFirst && text.trim() === '' ? own : `\n§\n${own}`);

	// Whatever came after it would stand under its heading.
	if (/^#{1,6} /m.test(own)) return appendParagraph(text, own);

	const above = lastFreeEntryOf(entryFile);
	const last = above && file.blocks.findLast(({from}) => from < above.to);
	const bullet =
		last?.item && !last.isStep ? text.slice(last.item.from, last.item.to).trimStart().charAt(0) : undefined;
	const entry = /\n|^[>|<]/.test(own) ? own : `${bullet ?? '-'} ${own}`;
	if (above) return insertAt(endOf(above.to), (bullet && entry !== own ? '\n' : '\n\n') + entry);
	if (topOf(file) < text.length) return insertAt(topOf(file), `${entry}\n\n`);
	return text.trim() === '' ? insertAt(0, `${entry}\n`) : insertAt(endOf(text.length), `\n\n${entry}`);
}

/** The last entry that stands under no heading or lead-in, and is none itself. */
const lastFreeEntryOf = memoize((entryFile: EntryFile): Place | undefined => {
	const entry = entryFile
		.entries()
		.findLast(
			({bodyFrom, body, blocks}) =>
				bodyFrom === 0 && (blocks[0]?.item || !blocks.at(-1)?.item) && !introduces(body.trimEnd()),
		);
	return entry && entryFile.placeOf(entry);
});
