import {setImmediate} from 'node:timers/promises';
import {setFlagsFromString} from 'node:v8';
import {findRivalOf} from '../checks/index-lines.ts';
import {profileOf} from '../compare/neighbours/profile.ts';
import {hashNoteV1} from '../compare/version-1-keys.ts';
import {hashNote} from '../kb/decision-keys.ts';
import type {Draft} from '../kb/draft.ts';
import {indexEntries} from '../kb/index-entries.ts';
import {groupBy, sumBy} from '../support/collections.ts';
import {computeAll} from '../support/result-cache.ts';
import {formatNumber} from '../support/text.ts';
import type {Frontend} from './options.ts';

const defaultLimits = {
	/** A parsed note takes about ten times the room of its text. Below this many characters in all, that is affordable. */
	minCharacters: 10_000_000,
	/** A shorter note is likely to be compared claim by claim, and would be parsed twice. */
	minNoteLength: 1500,
};

const notesBetweenPauses = 200;

/** Fills the cache from copies of a large KB's long notes, so that a pass keeps parsed only the notes that it works on. */
export async function readAhead(
	draft: Draft,
	{onActivity}: Pick<Frontend, 'onActivity'>,
	{minCharacters, minNoteLength} = defaultLimits,
): Promise<void> {
	const {cache, decisions} = draft.kb;
	const notes = draft.noteFiles.filter(({text}) => text.length >= minNoteLength);
	if (!cache || sumBy(notes, ({text}) => text.length) < minCharacters) return;
	// A large heap otherwise grows to several times what it holds. A small one is faster left alone.
	setFlagsFromString('--heap-growing-percent=50');
	const listings = groupBy(
		draft.indexes.flatMap(index => indexEntries(index).map(entry => ({index, entry}))),
		({index, entry}) => draft.resolver.noteAt(entry.link, index.path),
	);
	for (const [place, note] of notes.entries()) {
		if (place % notesBetweenPauses === 0) {
			onActivity?.(`Reading long notes: ${formatNumber(place)} of ${formatNumber(notes.length)}`);
			await setImmediate();
		}
		const copy = note.with({});
		cache.admit([copy]);
		computeAll(copy);
		profileOf(copy);
		if (!decisions.isEmpty) for (const hash of [hashNote, hashNoteV1]) hash(copy);
		for (const {entry} of listings.get(note) ?? []) findRivalOf(entry, copy);
	}
}
