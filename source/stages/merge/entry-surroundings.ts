// What the lines around an entry do to its meaning. Each doubt is worded to follow "but".
import {contextKeyOf} from '../../compare/entries.ts';
import {areInTwoRecords} from '../../compare/records.ts';
import {languageOf} from '../../compare/statements.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import type {Place} from '../../kb/entries/find-entries.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import type {Block} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import {isPlainLabel, mayBeLabel, mayBeStep, testOfOpening} from '../shared/bullets.ts';
import {mayReferBack} from '../shared/references.ts';
import type {Doubt} from './doubts.ts';
import {haveTwoSubjects} from './two-subjects.ts';

/** Counts over the file up to an entry, so that any two entries are compared at once. */
type Position = {
	readonly index: number;
	/** The rules, headings, comments and the like that stand between entries, and the changes from prose to a list or back. */
	readonly gaps: number;
	/** The entries above it that plainly label those after them. */
	readonly labels: number;
	/** The entries above it that may do more than state a fact. */
	readonly nonFacts: number;
	readonly steps: number;
};

/** A longer run of commands is a list of rules. */
const maxStepsApart = 8;

/** Gemini CLI and Qwen Code append one memory a bullet under this, so no order is meant. */
const appendOnlyHeading = /^#+ \w+ Added Memories\s*$/;

/** A comment by which a client knows its bullet. One in words may head several. */
const keyMarker = /^\s*<!--\s*[\w-]+:\S+\s*-->\s*$/;

/** Why `entry` may not mean what `twin` does, which is the nearest copy of it. */
export function doubtAboutCopy(entryFile: EntryFile, entry: Note, twin: Note): Doubt | undefined {
	if (entryFile.memory.hasSeparators) return undefined;
	const positions = positionsOf(entryFile);
	const [upper, lower] = [entry, twin].flatMap(each => positions.get(each) ?? []).sort((a, b) => a.index - b.index);
	if (!upper || !lower) return undefined;
	const distance = lower.index - upper.index;
	const between = 'what stands between them may give each its own meaning';
	if (distance === 1) return lower.gaps > upper.gaps ? {trust: 'likely', reason: between} : undefined;

	if (lower.labels > upper.labels) return {trust: 'optional', reason: between};
	if (areInTwoRecords(entryFile, entry, twin) || haveTwoSubjects(entryFile.entries(), upper.index, lower.index))
		return {trust: 'optional', reason: 'each may belong to a line above it'};
	if (lower.steps - upper.steps === distance && distance <= maxStepsApart)
		return {
			trust: languageOf(entry) === 'en' ? 'optional' : 'likely',
			reason: 'they may be two steps of one procedure',
		};
	const doubt = opensWithReference(entry) ? refersBack : doubtAboutRemoval(entryFile, entry);
	const isSetApart = lower.gaps > upper.gaps || lower.nonFacts > upper.nonFacts;
	return doubt ?? (isSetApart ? {trust: 'likely', reason: between} : undefined);
}

const refersBack: Doubt = {trust: 'optional', reason: 'it may refer to the line before it'};

/** Why the next entry may say something else once this one is gone. */
export function doubtAboutRemoval(entryFile: EntryFile, entry: Note): Doubt | undefined {
	if (entryFile.memory.hasSeparators) return undefined;
	const next = entryFile.entries()[(positionsOf(entryFile).get(entry)?.index ?? Number.NaN) + 1];
	const isTied = next !== undefined && contextKeyOf(next) === contextKeyOf(entry) && opensWithReference(next);
	return isTied ? {trust: 'optional', reason: 'the next line may refer to it'} : undefined;
}

const opensWithReference = testOfOpening(mayReferBack);
const opensWithLabel = testOfOpening(mayBeLabel);
const opensWithPlainLabel = testOfOpening(isPlainLabel);
const opensWithStep = testOfOpening(mayBeStep);

function isFact(entryFile: EntryFile, entry: Note): boolean {
	const [first, second] = entry.blocks;
	const isPlain = first?.kind === 'item' ? !first.isStep : first?.kind === 'paragraph' && !second;
	return isPlain && (!opensWithLabel(entry) || (isAppended(entryFile, entry) && !opensWithPlainLabel(entry)));
}

function isStep(entryFile: EntryFile, entry: Note): boolean {
	return opensWithStep(entry) && !isAppended(entryFile, entry);
}

function isAppended(entryFile: EntryFile, entry: Note): boolean {
	const {blocks, text} = entryFile.file;
	const block = rangeAt(blocks, entryFile.placeOf(entry)?.from ?? -1);
	const heading = block?.lead ? undefined : block?.headings.at(-1);
	return heading !== undefined && appendOnlyHeading.test(text.slice(heading.from, heading.to));
}

const positionsOf = memoize((entryFile: EntryFile): ReadonlyMap<Note, Position> => {
	const positions = new Map<Note, Position>();
	let [gaps, labels, nonFacts, steps, end] = [0, 0, 0, 0, 0];
	for (const [index, entry] of entryFile.entries().entries()) {
		const place = entryFile.placeOf(entry);
		if (!place) continue;
		const previous = entryFile.entries()[index - 1];
		const continues =
			previous && contextKeyOf(previous) === contextKeyOf(entry) && previous.blocks[0]?.kind === entry.blocks[0]?.kind;
		gaps += Number(!continues || isSetOff(entryFile.file, end, place));
		positions.set(entry, {index, gaps, labels, nonFacts, steps});
		labels += Number(opensWithPlainLabel(entry));
		nonFacts += Number(!isFact(entryFile, entry));
		steps += Number(isStep(entryFile, entry));
		end = place.to;
	}
	return positions;
});

/** Whether more than index lines, and its own headings, lead-in and key, stand between a position and an entry. */
function isSetOff(file: Note, position: number, {from, headings, lead, marker}: Place): boolean {
	const {text} = file;
	const isKey = ({from, to}: Block): boolean => keyMarker.test(text.slice(from, to));
	const own = [...headings, ...(lead ? [lead] : []), ...(marker && isKey(marker) ? [marker] : [])];
	return [...text.slice(position, from).matchAll(/\S/g)].some(
		({index}) => !rangeAt(own, position + index) && !rangeAt(indexEntries(file), position + index),
	);
}
