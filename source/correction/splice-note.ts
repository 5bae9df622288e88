import type {Entry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {contains, overlaps, rangeAt, type Splice} from '../note/splice.ts';
import {Rejection} from '../pass/rejection.ts';
import {groupBy} from '../support/collections.ts';
import type {SpanEdit} from './locate.ts';
import {spliceField, wordsOfField} from './splice-field.ts';
import {cutSpan, spliceRemove} from './splice-remove.ts';
import {spliceReplace} from './splice-replace.ts';
import {spliceRetire} from './splice-retire.ts';

/** The splices for the edits of one note. `remark` follows each retired span. */
export function spliceNote(note: Note, edits: readonly SpanEdit[], remark: string): Splice[] {
	const narrowed = edits.map(edit =>
		edit.action === 'replace' ? {...edit, ...spliceReplace(note, edit, edit.text)} : edit,
	);
	if (narrowed.some((edit, index) => narrowed.slice(0, index).some(other => overlaps(edit, other))))
		throw new Rejection(`two of its spans in ${note.origin} overlap`);

	return [...groupBy(narrowed, edit => fieldAt(note, edit))].flatMap(([entry, own]) =>
		entry
			? spliceField(
					note,
					entry,
					own.flatMap(edit => inField(note, entry, edit, remark)),
				)
			: inBody(note, own, remark),
	);
}

function fieldAt(note: Note, edit: SpanEdit): Entry | undefined {
	if (edit.from >= note.bodyFrom) return undefined;
	const entry = rangeAt(note.frontmatter?.entries ?? [], edit.from);
	const isInValue = entry && contains(edit.action === 'replace' ? wordsOfField(note, entry) : entry, edit);
	if (!isInValue) throw new Rejection(`a span in the frontmatter of ${note.origin} is not inside one value`);
	return entry;
}

function inField(note: Note, entry: Entry, edit: SpanEdit, remark: string): Splice[] {
	const place = {kind: 'paragraph', content: wordsOfField(note, entry)} as const;
	if (edit.action === 'retire') return spliceRetire(note, edit, remark, [place]);
	return edit.action === 'remove' ? cutSpan(note.text, place, edit) : [edit];
}

function inBody(note: Note, edits: readonly SpanEdit[], remark: string): Splice[] {
	const byAction = groupBy(edits, ({action}) => action);
	return [
		...(byAction.get('replace') ?? []),
		...(byAction.get('retire') ?? []).flatMap(edit => spliceRetire(note, edit, remark)),
		...spliceRemove(note, byAction.get('remove') ?? []),
	];
}
