// What the lines around an entry do to its meaning. Each doubt is worded to follow "but".
import {contextKeyOf} from '../../compare/entries.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import type {Place} from '../../kb/entries/find-entries.ts';
import {indexEntries} from '../../kb/index-entries.ts';
import type {Block} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {rangeAt} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import {isPlainLabel, mayBeLabel, mayBeStep} from '../shared/bullets.ts';
import {mayReferBack} from '../shared/references.ts';

/** Counts over the file up to an entry, so that any two entries are compared at once. */
type Position = {
	readonly index: number;
	/** The rules, headings, comments and the like that stand between entries. */
	readonly gaps: number;
	/** The entries above it that are no plain fact bullets. */
	readonly labels: number;
	readonly steps: number;
};

/** Gemini CLI and Qwen Code append one memory a bullet under this, so no order is meant. */
const appendOnlyHeading = /^#+ \w+ Added Memories\s*$/;

/** A comment by which a client knows its bullet. One in words may head several. */
const keyMarker = /^\s*<!--\s*[\w-]+:\S+\s*-->\s*$/;

/** Why `entry` may not mean what `twin` does, which is the nearest copy of it. */
export function doubtAboutCopy(entryFile: EntryFile, entry: Note, twin: Note): string | undefined {
	// Hermes writes each entry to stand alone.
	if (entryFile.memory.client === 'Hermes') return undefined;
	const positions = positionsOf(entryFile);
	const [upper, lower] = [entry, twin].flatMap(each => positions.get(each) ?? []).sort((a, b) => a.index - b.index);
	if (!upper || !lower) return undefined;
	const areAdjacent = lower.index === upper.index + 1;
	if (lower.gaps > upper.gaps || (!areAdjacent && lower.labels > upper.labels))
		return 'what stands between them may give each its own meaning';
	if (areAdjacent) return undefined;
	if (isStep(entryFile, entry) && lower.steps > upper.steps + 1) return 'they may be two steps of one procedure';
	return opensWithReference(entry) ? 'it may refer to the line before it' : doubtAboutRemoval(entryFile, entry);
}

/** Why the next entry may say something else once this one is gone. */
export function doubtAboutRemoval(entryFile: EntryFile, entry: Note): string | undefined {
	if (entryFile.memory.client === 'Hermes') return undefined;
	const next = entryFile.entries()[(positionsOf(entryFile).get(entry)?.index ?? Number.NaN) + 1];
	const isTied = next !== undefined && contextKeyOf(next) === contextKeyOf(entry) && opensWithReference(next);
	return isTied ? 'the next line may refer to it' : undefined;
}

const opensWithReference = memoize((entry: Note) => entry.blocks.slice(0, 1).some(block => mayReferBack(entry, block)));

const opensWithLabel = memoize((entry: Note) => entry.blocks.slice(0, 1).some(block => mayBeLabel(entry, block)));

const opensWithStep = memoize((entry: Note) => entry.blocks.slice(0, 1).some(block => mayBeStep(entry, block)));

function isFactBullet(entryFile: EntryFile, entry: Note): boolean {
	const [first] = entry.blocks;
	if (first?.kind !== 'item' || first.isStep) return false;
	return !opensWithLabel(entry) || (isAppended(entryFile, entry) && !isPlainLabel(entry, first));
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
	let [gaps, labels, steps, end] = [0, 0, 0, 0];
	for (const [index, entry] of entryFile.entries().entries()) {
		const place = entryFile.placeOf(entry);
		if (!place) continue;
		const previous = entryFile.entries()[index - 1];
		gaps += Number(!previous || contextKeyOf(previous) !== contextKeyOf(entry) || isSetOff(entryFile.file, end, place));
		positions.set(entry, {index, gaps, labels, steps});
		labels += Number(!isFactBullet(entryFile, entry));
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
