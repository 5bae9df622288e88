import type {Note} from '../note/note.ts';
import {daysBetween} from '../support/days.ts';

/** A checkout writes all its files within moments, so closer file times say nothing. */
const mtimeNoise = 5 * 60_000;

/** Positive when `a` is the more recent, negative when `b` is, and 0 when nothing tells. */
export function compareRecency(a: Note, b: Note): number {
	const days = daysBetween(b.lastChanged, a.lastChanged);
	if (days !== 0 || hasOwnDate(a) || hasOwnDate(b)) return days;
	return Math.abs(a.mtime - b.mtime) > mtimeNoise ? Math.sign(a.mtime - b.mtime) / 2 : 0;
}

export function hasOwnDate({fields}: Note): boolean {
	return (fields.updated ?? fields.created) !== undefined;
}
