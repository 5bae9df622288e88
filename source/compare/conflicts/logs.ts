// A log is true of its own day, whatever is written on another.

import {anyOf, exactPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {folderOf} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {cached} from '../../support/result-cache.ts';
import {eventDatesIn} from '../claims/scope.ts';
import {descriptionOf, headlineOf, parentLabelsOf, type Statement} from '../statements.ts';
import {reading} from '../thresholds.ts';

const month = `${anyOf('monthAbbreviations')}(?:[uiceortlnsz][a-zà-ž]{0,5}|embe?re?)?`;
const year = String.raw`(?:19|20)\d\d`;
const day = [
	String.raw`${year}[-_/.年년] ?(?:[01]?\d|w\d\d?|q[1-4])(?:[-_/.月월] ?[0-3]?\d)?(?!\d)`,
	String.raw`${year}[01]\d[0-3]\d`,
	String.raw`[0-3]?\d[-_/.][0-3]?\d[-_/.]${year}`,
	String.raw`[0-3]?\d(?:st|nd|rd|th|er|\.)?[ _-]?(?:of |de )?${month}(?!\p{L})`,
	String.raw`${month}\.?[ _-]?(?:${year}|[0-3]?\d(?:st|nd|rd|th)?)(?![\p{L}\d])`,
	String.raw`\d\d?[月월] ?\d\d?[日일]`,
].join('|');

const hasDay = new RegExp(String.raw`(?<![\p{sc=Latin}\d])(?:${day})`, 'iu');

/** "2026-05-01: …", "On 3 May …" and "**Date:** …", but not "Since 2026-05-01 …", which speaks of today. */
export const opensWithDay = new RegExp(String.raw`^\W{0,4}(?:${anyOf('dateLabels')}\W{1,6}){0,2}(?:${day})`, 'iu');

const logName = exactPattern('logNames');

/** Whether a note's path, type, title or first words give it a day or call it a log. */
export const isLog = cached('logs', (note: Note): boolean => {
	const [first] = note.blocks;
	const folders = folderOf(note.path).split('/');
	return (
		[note.path, note.title].some(text => hasDay.test(text.slice(0, reading.dateSearchLength))) ||
		[note.fields.type, ...folders].some(name => logName.test(name)) ||
		(first !== undefined && isDatedLabel(note, first)) ||
		[descriptionOf(note), headlineOf(note)].some(opening => opening && opensWithDay.test(opening.claim.text))
	);
});

/** Whether a note's description or first sentence says when. One such note may bring news of a change; two are two reports. */
export const isDated = memoize((note: Note): boolean =>
	[descriptionOf(note), headlineOf(note)].some(opening => opening && eventDatesIn(opening.tokens).length > 0),
);

/** Whether a sentence stands in a dated paragraph or under a dated heading. */
export function isLogEntry(note: Note, {claim: {block}}: Statement): boolean {
	return (
		opensWithDay.test(blockText(note.text, block)) ||
		parentLabelsOf(note, block).some(outer => isDatedLabel(note, outer))
	);
}

function isDatedLabel(note: Note, block: Block): boolean {
	return (block.kind === 'heading' ? hasDay : opensWithDay).test(
		blockText(note.text, block).slice(0, reading.dateSearchLength),
	);
}
