// An agent reads a note's description and index line first, and often nothing else, so a mark must stand there too.
import type {Draft} from '../kb/draft.ts';
import {type IndexEntry, indexEntries} from '../kb/index-entries.ts';
import {isEditable} from '../kb/protection.ts';
import {findEntry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {type Range, rangeAt} from '../note/splice.ts';
import type {SpanEdit} from './locate.ts';
import {wordsOfField} from './splice-field.ts';

/** The hook of an index line: from the link's end to the line's, or in a table to the cell's. It may be empty. */
type Hook = Range & {readonly index: Note; readonly entry: IndexEntry};

/** The edits that put `mark` before a note's description and hooks, and `line` before its text. */
export function markNote(draft: Draft, note: Note, mark: string, line: string): SpanEdit[] {
	const insert = (file: Note, at: number, text: string): SpanEdit => ({
		note: file,
		action: 'replace',
		from: at,
		to: at,
		text,
	});
	const prefix = (file: Note, {from, to}: Range): SpanEdit[] => {
		if (file.text.startsWith(mark, from)) return [];
		return [insert(file, from, from === to ? ` — ${mark}` : `${mark}: `)];
	};
	const description = note.fields.description && findEntry(note.frontmatter, 'description');
	return [
		insert(note, note.bodyFrom + Math.max(0, note.body.search(/^(?![ \t]*\r?\n)/m)), `${line}\n\n`),
		...(description ? prefix(note, wordsOfField(note, description)) : []),
		...hooksOf(draft, note).flatMap(hook => prefix(hook.index, hook)),
	];
}

/** The hooks of a note's index lines that may be changed. */
export function hooksOf(draft: Draft, note: Note): Hook[] {
	return draft.indexes
		.filter(index => isEditable(index, draft))
		.flatMap(index =>
			indexEntries(index)
				.filter(({link, from}) => draft.resolver.noteAt(link, index.path) === note && !index.isLockedAt(from))
				.map(entry => ({index, entry, ...hookRangeOf(index, entry)})),
		);
}

/** A second link on the line starts an entry of its own. */
function hookRangeOf({text, blocks}: Note, {link, otherLinks, from: start, to}: IndexEntry): Range {
	const rest = text.slice(link.to, otherLinks[0]?.from ?? to);
	const [, marks = '', gap = ''] = /^([*`_]*)(\s*[—–:|-]*\s*)/.exec(rest) ?? [];
	const after = rest.slice(marks.length + gap.length);
	const hook = (rangeAt(blocks, start)?.kind === 'row' ? (after.split(/(?<!\\)\|/)[0] ?? '') : after).trimEnd();
	const hasWords = /[\p{L}\p{N}]/u.test(hook);
	const from = link.to + marks.length + (hasWords ? gap.length : 0);
	return {from, to: hasWords ? from + hook.length : from};
}
