// A flat list may be a row of records, in which each line belongs to the one that opens its record.

import type {EntryFile} from '../kb/entries/entry-file.ts';
import {eachHasOwnTerm, hasId, type Token} from '../language/tokens.ts';
import type {Note} from '../note/note.ts';
import {memoize} from '../support/memoize.ts';
import {compareClaims, contradicts} from './claims/compare-claims.ts';
import {isGeneralSubject} from './contrasts/roles.ts';
import {headlineOf} from './statements.ts';
import {entries as thresholds} from './thresholds.ts';

/**
 * Whether two entries follow two bare names, as "Frontend" and "Backend", or follow, each as far, two lines that say
 * the like of two things: "Miso is our cat", "Rex is our dog". `mayOpen` can rule out two such lines.
 */
export function areInTwoRecords(
	entryFile: EntryFile,
	a: Note,
	b: Note,
	mayOpen: (first: Note, second: Note) => boolean = () => true,
): boolean {
	if (entryFile.memory.hasSeparators || isAboutOwner(a) || isAboutOwner(b)) return false;
	const all = entryFile.entries();
	const [upper = 0, lower = 0] = [a, b].flatMap(each => placesOf(entryFile).get(each) ?? []).sort((x, y) => x - y);
	const [mine, theirs] = [upper, lower].map(place =>
		all.slice(Math.max(0, place - thresholds.maxLinesOfRecord), place).findLast(isBareName),
	);
	if (mine && theirs && mine.title !== theirs.title) return true;
	for (let back = 1; back <= Math.min(thresholds.maxLinesOfRecord, lower - upper - 1); back++) {
		const [first, second] = [all[upper - back], all[lower - back]];
		if (first && second && areParallel(first, second) && mayOpen(first, second)) return true;
	}
	return false;
}

/** Two sentences that contradict each other speak of one thing. "Project: Apollo" and "Project: Gemini" name two. */
export function mayBothHold(first: Note, second: Note): boolean {
	const isField = openingOf(first).some(({text}) => text === ':');
	return isField || !contradicts(compareClaims(openingOf(first), openingOf(second)));
}

const placesOf = memoize(({entries}: EntryFile) => new Map(entries().map((entry, place) => [entry, place])));

/** Each has a term of its own, and they share a term and much of their frame, or else open with a name and a bracket or dash. */
function areParallel(a: Note, b: Note): boolean {
	if (isAboutOwner(a) || isAboutOwner(b)) return false;
	const [mine, theirs] = [openingOf(a), openingOf(b)];
	if (!eachHasOwnTerm(mine, theirs)) return false;
	const shared = mine.filter(token => hasId(theirs, token.id));
	const shareFrame = shared.length >= Math.min(mine.length, theirs.length) * thresholds.minShareOfParallelLines;
	const areNames = [mine, theirs].every(([name, mark]) => name?.isTerm && /^[(—–]$|^ - $/.test(mark?.text ?? ''));
	return areNames || (shareFrame && shared.some(({isTerm}) => isTerm));
}

/** One word, or one name of several, and no full stop. "Prefers tabs" is a fact. */
function isBareName(entry: Note): boolean {
	const [first, ...rest] = openingOf(entry);
	const isName = first?.isTerm === true && rest.every(({kind}) => kind === 'name');
	return isName && entry.claims.length === 1 && !/[.!。！]\s*$/.test(entry.body);
}

function isAboutOwner(entry: Note): boolean {
	const [first, second] = openingOf(entry);
	return isGeneralSubject(first?.kind === 'the' ? second : first);
}

function openingOf(entry: Note): readonly Token[] {
	return headlineOf(entry)?.tokens.slice(0, thresholds.maxWordsOfParallelLine) ?? [];
}
