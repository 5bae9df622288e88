// Text that is kept as history. It raises no conflict or finding, and is not served as current.

import type {Day} from '../support/days.ts';
import {memoize} from '../support/memoize.ts';
import {findMarkPairs} from './marks.ts';
import type {Note} from './note.ts';
import {overlaps, type Range, rangeAt, replaceRange, spliceRange} from './splice.ts';

/** How the first line of a note that was replaced as a whole begins. */
export const supersededOn = 'Superseded on';

/** Whether a correction has marked the whole note as history. */
export function isMarkedSuperseded({text, bodyFrom}: Note): boolean {
	return text
		.slice(bodyFrom, bodyFrom + 40)
		.trimStart()
		.startsWith(supersededOn);
}

/** What follows a passage that a correction has struck out. */
export function retirementNote(day: Day, link: string | undefined): string {
	return ` (outdated ${day}${link ? `, see ${link}` : ''})`;
}

const afterStrike = /^[*_]{0,3} \(outdated \d{4}-\d\d-\d\d(?:, see \[\[[^\]\n]+\]\])?\)/;

/** What is struck out, by a correction or by hand, in order. The day and link after it are a part of it. */
export const retiredRangesOf = memoize((note: Note): readonly Range[] => {
	const {text} = note;
	if (!text.includes('~~')) return [];
	const values = (note.frontmatter?.entries ?? []).map(
		({valueRange}) => ({kind: 'paragraph', content: valueRange}) as const,
	);
	return [...values, ...note.blocks]
		.filter(({content}) => text.slice(content.from, content.to).includes('~~'))
		.flatMap(block => findMarkPairs(text, block))
		.filter(({kind}) => kind === 'strikethrough')
		.map(({from, to}) => ({from, to: to + (afterStrike.exec(text.slice(to, to + 400))?.[0].length ?? 0)}));
});

export function isRetiredAt(note: Note, position: number): boolean {
	return rangeAt(retiredRangesOf(note), position) !== undefined;
}

/** A range of a note's text, without what is retired. */
export function currentTextOf(note: Note, range: Range): string {
	const retired = retiredRangesOf(note).filter(each => overlaps(each, range));
	return spliceRange(
		note.text,
		range,
		retired.map(each => replaceRange(each, '')),
	);
}

/** The same note with its retired text cut out, for serving to an agent. */
export const withoutRetiredText = memoize(
	(note: Note): Note => note.edited(retiredRangesOf(note).map(range => replaceRange(range, '[outdated]'))),
);

/** The same note with its retired text blanked, so that all else keeps its line and position. */
export function withRetiredTextBlanked(note: Note): Note {
	return note.edited(
		retiredRangesOf(note).map(range => replaceRange(range, note.text.slice(range.from, range.to).replace(/./g, ' '))),
	);
}
