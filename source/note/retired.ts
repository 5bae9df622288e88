// Text that is kept as history. It raises no conflict or finding, and is not served as current.

import type {Day} from '../support/days.ts';
import {memoize} from '../support/memoize.ts';
import {cached} from '../support/result-cache.ts';
import {escapeRegExp} from '../support/text.ts';
import type {Block} from './blocks.ts';
import {findMarkPairs} from './marks.ts';
import type {Note} from './note.ts';
import {overlaps, type Range, rangeAt, replaceRange, spliceRange} from './splice.ts';

/** How the first line of a note that was replaced as a whole begins. */
export const supersededOn = 'Superseded on';

/** How the first line of a note that was replaced in part begins. */
export const partlyOutdated = 'Partly outdated';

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

/** Nothing can be struck out inside code, so a line after the block repeats the words, struck out. */
export function retiredAbove(words: string): string {
	return `Above: ~~\`${words}\`~~`;
}

const lineAboutCode = /^Above: ~~`([^`]+)`~~ \(outdated [^\n]*\)$/;

const afterStrike = /^[*_]{0,3} \(outdated \d{4}-\d\d-\d\d(?:, see \[\[[^\]\n]+\]\])?\)/;

/** What is struck out, by a correction or by hand, in order. The day and link after it are a part of it. */
export const retiredRangesOf = cached('retired', (note: Note): readonly Range[] => {
	const {text} = note;
	if (!text.includes('~~')) return [];
	const values = (note.frontmatter?.entries ?? []).map(
		({valueRange}) => ({kind: 'paragraph', content: valueRange}) as const,
	);
	const struck = [...values, ...note.blocks]
		.filter(({content}) => text.slice(content.from, content.to).includes('~~'))
		.flatMap(block => findMarkPairs(text, block))
		.filter(({kind}) => kind === 'strikethrough')
		.map(({from, to}) => ({from, to: to + (afterStrike.exec(text.slice(to, to + 400))?.[0].length ?? 0)}));
	const all = [...retiredCodeOf(note), ...struck].sort((a, b) => a.from - b.from || b.to - a.to);
	const outermost: Range[] = [];
	for (const range of all) if (range.from >= (outermost.at(-1)?.to ?? 0)) outermost.push(range);
	return outermost;
});

/** The lines that retire some words of the code above them, and those words. */
function retiredCodeOf({text, blocks}: Note): Range[] {
	let code: Block | undefined;
	return blocks.flatMap(block => {
		const words = code && lineAboutCode.exec(text.slice(block.content.from, block.content.to))?.[1];
		if (code && words) return [...findInCode(text, code.content, words), block.content];
		code = block.kind === 'code' || block.kind === 'html' ? block : undefined;
		return [];
	});
}

/** The words were copied onto one line, without backticks. Where they are a whole line, a longer line is another. */
function findInCode(text: string, {from, to}: Range, words: string): Range[] {
	const pattern = [...words]
		.map(letter => (letter === ' ' ? String.raw`\s[\s\x60]*` : `${escapeRegExp(letter)}\`*`))
		.join('');
	const source = text.slice(from, to);
	const asLines = [...source.matchAll(new RegExp(String.raw`(?<=^[ \t>]*)${pattern}(?=[ \t]*$)`, 'gm'))];
	const found = asLines.length > 0 ? asLines : [...source.matchAll(new RegExp(pattern, 'g'))];
	return found.map(({0: match, index}) => ({from: from + index, to: from + index + match.length}));
}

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
	(note: Note): Note =>
		note.edited(
			retiredRangesOf(note).map(range =>
				replaceRange(range, lineAboutCode.test(note.text.slice(range.from, range.to)) ? '' : '[outdated]'),
			),
		),
);

/** The same note with its retired text blanked, so that all else keeps its line and position. */
export function withRetiredTextBlanked(note: Note): Note {
	return note.edited(
		retiredRangesOf(note).map(range => replaceRange(range, note.text.slice(range.from, range.to).replace(/./g, ' '))),
	);
}
