import type {Note} from '../note/note.ts';
import {type Range, rangeAt, type Splice} from '../note/splice.ts';

/** Puts text in place of a span. Words that stay the same at either end are left out, so their wrapping stays too. */
export function spliceReplace(note: Note, span: Range, text: string): Splice {
	const [old, fresh] = [wordsOf(note.text.slice(span.from, span.to)), wordsOf(text)];
	const start = countSame(old, fresh);
	const end = countSame(old.slice(start).reverse(), fresh.slice(start).reverse());
	const from = span.from + old.slice(0, start).join('').length;
	const replaced = old.slice(start, old.length - end).join('');
	const added = fresh.slice(start, fresh.length - end).join('');
	return {from, to: from + replaced.length, text: fitToBlock(note, from, replaced, added)};
}

/** Words and the gaps between them. A quotation's `>` is a part of the gap at a line's end. */
function wordsOf(text: string): string[] {
	return text.match(/[ \t]*\n[\s>]*|\s+|\S+/g) ?? [];
}

function countSame(a: readonly string[], b: readonly string[]): number {
	const isSame = (word: string, other = ''): boolean => word === other || (/^\s/.test(word) && /^\s/.test(other));
	const count = a.findIndex((word, index) => !isSame(word, b[index]));
	return count === -1 ? a.length : count;
}

/** A heading and a row are one line each, and a bar inside a cell would start another. */
function fitToBlock({blocks}: Note, position: number, replaced: string, text: string): string {
	const {kind, group} = rangeAt(blocks, position) ?? {};
	const isRow = kind === 'row' || kind === 'table-head';
	const isParagraphAbove = position === group?.from && replaced === '' && text.endsWith('\n\n');
	if (isParagraphAbove || replaced.includes('\n') || !(isRow || kind === 'heading')) return text;
	const line = text.replace(/\s*\n\s*/g, ' ');
	return isRow && !replaced.includes('|') ? line.replace(/(?<!\\)\|/g, '\\|') : line;
}
