// A sentence about the past names what has gone on purpose, and stays true.

import {wordPattern} from '../language/word-lists.ts';
import type {Block} from '../note/blocks.ts';
import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';

/** How many characters on either side of a reference speak of it. */
const reach = 80;

const changeWord = wordPattern('pathChanges');
const settledWord = wordPattern('settledHeadings');
const arrow = /→|⇒|\s[-=]>\s/;

export function isAboutSettledWork({title, fields}: Note): boolean {
	return settledWord.test(`${title} ${fields.status ?? ''}`);
}

export function isToldAsHistory({text}: Note, passage: Range & {readonly block?: Block}, reference: Range): boolean {
	const {headings = [], lead} = passage.block ?? {};
	const above = [...headings, ...(lead ? [lead] : [])].map(({content}) => text.slice(content.from, content.to));
	if (above.some(heading => settledWord.test(withoutCode(heading)))) return true;

	const from = Math.max(passage.from, reference.from - reach);
	const startsInCode = text.slice(Math.max(passage.from, from - 4000), from).split('`').length % 2 === 0;
	const nearby = withoutCode((startsInCode ? '`' : '') + text.slice(from, Math.min(passage.to, reference.to + reach)));
	return changeWord.test(nearby) || arrow.test(nearby);
}

function withoutCode(text: string): string {
	return text.replace(/`[^`]*(?:`|$)/g, ' ');
}
