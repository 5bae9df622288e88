// Which sections of a memory are over, and may leave the file that its agent loads.
import {indexEntries} from '../../kb/index-entries.ts';
import {tokenize} from '../../language/tokenize.ts';
import {anyOf, wordPattern} from '../../language/word-lists.ts';
import {blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {type Section, sectionsOf} from '../../note/sections.ts';
import {rangeAt} from '../../note/splice.ts';
import {compareText, countBelow, groupBy} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {aroundDate, dayIn, isContainerLabel} from '../inbox/labels.ts';
import {mayGiveStandingOrder} from '../prune/standing-orders.ts';

const finished = anyOf('finishedStatuses');

/** "Done", "Migration (completed)" and "Migration: done" are finished. "Definition of done" is not. */
const finishedHeading = new RegExp(
	String.raw`^\W*${finished}\W*$|^\W*${finished}\s*[:\])]|[(\[:—–✅-]\s*${finished}\W*$`,
	'iu',
);
const finishedStatus = new RegExp(String.raw`^\W*status\W+${finished}\W*$`, 'im');
const unfinished = wordPattern('unfinished');
const dateLabel = new RegExp(`^${anyOf('dateLabels')}$`, 'iu');

/** The outermost sections that may move. Finished work with no date goes first. */
export function oldestFirst(file: Note, today: Day): Section[] {
	const fixed = [...file.locked, ...indexEntries(file)].map(({from}) => from).sort((a, b) => a - b);
	const holdsFixed = ({from, to}: Section): boolean =>
		file.isLockedAt(from) || countBelow(fixed, to) > countBelow(fixed, from);
	const titleOf = ({heading}: Section): string => blockText(file.text, heading);
	const series = groupBy(sectionsOf(file), section => aroundDate(titleOf(section))?.join());
	const movable: (Section & {day: string})[] = [];
	for (const section of sectionsOf(file)) {
		if (rangeAt(movable, section.from) || holdsFixed(section)) continue;
		const isInSeries = (series.get(aroundDate(titleOf(section))?.join())?.length ?? 0) > 1;
		const day = dayWrittenOn(file, section, isInSeries) ?? (isFinished(file, section) ? '' : undefined);
		if (day !== undefined && day <= today && !isOpen(file, section)) movable.push({...section, day});
	}
	return movable.toSorted((a, b) => compareText(a.day, b.day));
}

/**
 * The date of a heading, if it tells when its section was written. After a word, as in "since 2025-01-01", it may
 * instead tell from when it holds. Headings that differ only in their dates are a log.
 */
function dayWrittenOn(file: Note, {heading, from, to}: Section, isInSeries: boolean): Day | undefined {
	const title = blockText(file.text, heading);
	const [before] = aroundDate(title) ?? [];
	if (before === undefined) return undefined;
	if (isContainerLabel(title)) return dayIn(title);
	const word = /\p{L}+(?=:?\s*$)/u.exec(before)?.[0];
	const isLabelled = word === undefined || dateLabel.test(word);
	if (isInSeries) return isLabelled || tokenize(word).some(({isTerm}) => isTerm) ? dayIn(title) : undefined;
	// A rule under a title of its own does not end with the day on which it was written down.
	return isLabelled && !mayGiveStandingOrder(file.with({text: file.text.slice(from, to)})) ? dayIn(title) : undefined;
}

/** Whether it, or a heading over it, tells of work that is still to do. */
function isOpen({text}: Note, {heading, blocks}: Section): boolean {
	return [...heading.headings, ...blocks]
		.map(block => blockText(text, block))
		.some(words => words.startsWith('[ ]') || (!/^\[x\]/i.test(words) && unfinished.test(words)));
}

function isFinished({text}: Note, {heading, blocks, from, to}: Section): boolean {
	const items = blocks.filter(({kind}) => kind === 'item');
	const hasOwnStatus =
		blocks.every(block => block === heading || block.level === 0) && finishedStatus.test(text.slice(from, to));
	return (
		finishedHeading.test(blockText(text, heading)) ||
		hasOwnStatus ||
		(items.length > 0 && items.every(item => /^\[x\]/i.test(blockText(text, item))))
	);
}
