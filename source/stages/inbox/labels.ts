// Headings, file names and times that say when or where an item was captured, and nothing of what it is about.

import {anyOf, wordPattern} from '../../language/word-lists.ts';
import {readDay} from '../../note/dates.ts';
import type {Day} from '../../support/days.ts';

const containerWords = wordPattern('inboxHeadings', 'gi');
const weekdays = new RegExp(String.raw`\b${anyOf('shortWeekdays')}(?:day)?\b`, 'gi');
const date =
	/\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?(?:st|nd|rd|th|\.)? \p{L}{3,10}\.?,? \d{4}|\p{L}{3,10}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}/u;
const compactDate = /(?<!\d)20\d{6}(?!\d)/;
const time = /T?\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b|Z)?/i;

/** A time that is set apart by brackets, bold or a dash. "02:00 is when backups start" keeps its time. */
const openingTime = new RegExp(
	`^(?:(?:\\[|\\*\\*)${time.source}(?:\\]|\\*\\*)|${time.source}(?= [-–—|] ))(?: [-–—|])? +(?!\\d\\d?:)`,
	'i',
);

/** Whether a heading or lead-in is only "Inbox", a date, or the like. */
export function isContainerLabel(text: string): boolean {
	const undated = dayIn(text) ? text.replace(date, '').replace(weekdays, '').replace(time, '') : text;
	return !/[\p{L}\p{N}]/u.test(undated.replace(containerWords, ''));
}

/** The first date that stands in a heading or a file name. */
export function dayIn(text: string): Day | undefined {
	return readDay(date.exec(text)?.[0] ?? compactDate.exec(text)?.[0] ?? '');
}

/** What stands before and after that date. */
export function aroundDate(text: string): [before: string, after: string] | undefined {
	const found = dayIn(text) && (date.exec(text) ?? compactDate.exec(text));
	return found ? [text.slice(0, found.index), text.slice(found.index + found[0].length)] : undefined;
}

/** The date with which an item opens, as an entry of a log does. */
export function openingDayOf(text: string): Day | undefined {
	const words = text.slice(0, 40).replace(/^[-*+[(\s]+/, '');
	return date.exec(words)?.index === 0 ? dayIn(words) : undefined;
}

export function openingTimeOf(text: string): string {
	return openingTime.exec(text)?.[0] ?? '';
}
