// The dates of lines that git does not hold. An edit gives a note a new date, and its other lines must keep the old one.

export const lineDatesName = 'line-dates';

import type {Note} from '../note/note.ts';
import {lineStart, nextLineStart} from '../note/splice.ts';
import {Cache} from '../support/cache.ts';
import {millisecondsPerDay} from '../support/days.ts';
import {digest} from '../support/hash.ts';
import {type Reference, referencesIn} from './references.ts';

export class LineDates {
	readonly #firstSeen: Cache<number>;

	constructor(root: string) {
		this.#firstSeen = new Cache(root, lineDatesName);
	}

	/** The earliest date that a note has had with this reference's line in it. */
	timeOf(note: Note, reference: Reference): number {
		const key = digest(reference.kind, lineOf(note, reference).trim());
		const time = Math.min(statedTimeOf(note, reference), this.#firstSeen.get(key) ?? Number.POSITIVE_INFINITY);
		this.#firstSeen.set(key, time);
		return time;
	}

	save(): void {
		this.#firstSeen.save();
	}
}

/** For notes that dream is about to rewrite, so that its own edit does not advance their dates. */
export function rememberLineDates(root: string, notes: readonly Note[]): void {
	const dates = new LineDates(root);
	for (const note of notes) for (const reference of referencesIn(note)) dates.timeOf(note, reference);
	dates.save();
}

export function lineOf({text}: Note, {from}: Reference): string {
	return text.slice(lineStart(text, from), nextLineStart(text, from));
}

/** A line number is only right for one version, and may have been edited since the date that the note states. */
function statedTimeOf({fields, mtime}: Note, {kind}: Reference): number {
	const stated = kind === 'line' ? undefined : (fields.updated ?? fields.created);
	return stated ? Math.min(Date.parse(stated) + millisecondsPerDay, mtime) : mtime;
}
