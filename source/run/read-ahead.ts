import {setImmediate} from 'node:timers/promises';
import {setFlagsFromString} from 'node:v8';
import {findRivalOf} from '../checks/index-lines.ts';
import {profileOf} from '../compare/neighbours/profile.ts';
import {hashNoteV1} from '../compare/version-1-keys.ts';
import {hashNote} from '../kb/decision-keys.ts';
import type {Draft} from '../kb/draft.ts';
import {indexEntries} from '../kb/index-entries.ts';
import type {Note} from '../note/note.ts';
import {findSecretsAhead} from '../secrets/files.ts';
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

type Limits = typeof defaultLimits;

/** Reads the words of every note, while another thread searches them for secrets. */
export async function readAhead(
	draft: Draft,
	{onActivity}: Pick<Frontend, 'onActivity'>,
	limits = defaultLimits,
): Promise<void> {
	const search = findSecretsAhead(draft.files.values());
	const {notes} = draft;
	const read = createReader(draft, limits);
	for (const [place, note] of notes.entries()) {
		if (place > 0 && place % notesBetweenPauses === 0) {
			onActivity?.(`Reading notes: ${formatNumber(place)} of ${formatNumber(notes.length)}`);
			await setImmediate();
		}
		read(note);
	}
	await search;
}

/** Of a large KB's long notes it reads copies into the cache, so that a pass keeps parsed only those that it works on. */
function createReader(draft: Draft, {minCharacters, minNoteLength}: Limits): (note: Note) => unknown {
	const {cache, decisions} = draft.kb;
	const long = new Set(draft.noteFiles.filter(({text}) => text.length >= minNoteLength));
	if (!cache || sumBy([...long], ({text}) => text.length) < minCharacters) return profileOf;
	// A large heap otherwise grows to several times what it holds. A small one is faster left alone.
	setFlagsFromString('--heap-growing-percent=50');
	const listings = groupBy(
		draft.indexes.flatMap(index => indexEntries(index).map(entry => ({index, entry}))),
		({index, entry}) => draft.resolver.noteAt(entry.link, index.path),
	);
	const readCopy = (note: Note): void => {
		const copy = note.with({});
		cache.admit([copy]);
		computeAll(copy);
		profileOf(copy);
		if (!decisions.isEmpty) for (const hash of [hashNote, hashNoteV1]) hash(copy);
		for (const {entry} of listings.get(note) ?? []) findRivalOf(entry, copy);
	};
	return note => (long.has(note) ? readCopy(note) : profileOf(note));
}
