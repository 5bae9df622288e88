import type {Note} from '../note/note.ts';
import {daysBetween} from '../support/days.ts';
import {reading} from './thresholds.ts';

/** Positive when `a` is the more recent, negative when `b` is, and 0 when nothing tells. */
export function compareRecency(a: Note, b: Note): number {
	// A file's time says nothing of when an entry was written, and nor does its place there.
	if (a.entry || b.entry) return 0;
	const days = daysBetween(b.lastChanged, a.lastChanged);
	if (days !== 0 || hasOwnDate(a) || hasOwnDate(b)) return days;
	return Math.abs(a.mtime - b.mtime) > reading.minMtimeGap ? Math.sign(a.mtime - b.mtime) * reading.mtimeWeight : 0;
}

export function hasOwnDate({fields}: Note): boolean {
	return (fields.updated ?? fields.created) !== undefined;
}
