// Cuts a file into its entries. Headings, lead-ins, comments and index lines stand between them, and belong to none.
import type {Block} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {separatorLines} from '../../note/separator.ts';
import {type Range, rangeAt} from '../../note/splice.ts';
import {foldName, stemOf} from '../../support/file-names.ts';
import {indexEntries} from '../index-entries.ts';
import {indexName} from '../roles.ts';
import type {MemoryFile} from './memory-file.ts';
import {continues, indentOf, introduces, isRuledOff, kindOf, type Unit, unitsOf} from './units.ts';

/** Where an entry stands. Its range is its whole lines. */
export type Place = Range & {
	/** The headings and bold lines over it, outermost first. The file's title is not among them. */
	readonly headings: readonly Block[];
	/** The line that introduces its list. */
	readonly lead?: Block;
	/** The comment on the line before it, by which its client knows it. */
	readonly marker?: Block;
	/** Without it, what follows would come under another heading, lead-in or item. */
	readonly isLoadBearing: boolean;
};

export function findEntries(file: Note, memory: MemoryFile): Place[] {
	if (memory.hasSeparators) return betweenSeparators(file);
	const indexLines = findIndexLines(file, memory);
	const listing = findPlaces(file);
	const taken = new Set(indexLines.map(position => rangeAt(listing, position)));
	return listing.filter(place => !taken.has(place));
}

function betweenSeparators({text, bodyFrom}: Note): Place[] {
	const separators = [...text.matchAll(separatorLines)].filter(({index}) => index >= bodyFrom);
	const starts = [bodyFrom, ...separators.map(({0: line, index}) => index + line.length + 1)];
	return starts
		.map((from, place) => ({from, to: separators[place]?.index ?? text.length, headings: [], isLoadBearing: false}))
		.filter(({from, to}) => text.slice(from, to).trim() !== '');
}

/** Where a `MEMORY.md` lists or names a note. */
function findIndexLines(file: Note, {noteStems}: MemoryFile): number[] {
	if (!`/${file.path}`.endsWith(`/${indexName}`)) return [];
	const listed = indexEntries(file).filter(({link}) => link.form !== 'mention' && !link.isTentative);
	const named = file.links.filter(({target, isHidden}) => !isHidden && noteStems.has(foldName(stemOf(target))));
	return [...listed, ...named].map(({from}) => from);
}

function findPlaces(file: Note): Place[] {
	const units = unitsOf(file);
	const places: Place[] = [];
	let [bold, lead]: (Block | undefined)[] = [];
	let open: Unit | undefined;
	for (const [index, unit] of units.entries()) {
		const [previous, next] = [units[index - 1], units[index + 1]];
		const last = places.at(-1);
		const isTied = unit.hasHeading || (next !== undefined && !unit.isItem && indentOf(file, next) > 0);
		if (last && open && previous && continues(file, {open, previous, unit})) {
			places[places.length - 1] = {...last, to: unit.to, isLoadBearing: last.isLoadBearing || isTied};
			continue;
		}
		const wasLed = lead !== undefined || bold !== undefined || open?.isItem === false;
		const kind = kindOf(file, unit, next);
		if (kind === 'heading' || kind === 'bold') bold = kind === 'bold' ? unit.first : undefined;
		if (!unit.isItem || (previous && isRuledOff(file, previous, unit))) lead = kind === 'lead' ? unit.first : undefined;
		open = kind === 'entry' ? unit : undefined;
		if (!open) continue;
		const {from, to, first, marker} = unit;
		const headings = [...first.headings.filter(heading => heading !== file.titleHeading), ...(bold ? [bold] : [])];
		const endsLedList = wasLed && !unit.isItem && previous?.isItem === true && listFollows(file, units, index);
		// With this gone, the bold line would introduce whatever comes after it.
		const followsBold = bold !== undefined && previous?.first === bold && isMoreUnderHeading(units, index);
		const isLoadBearing = isTied || endsLedList || followsBold;
		places.push({from, to, headings, lead, marker, isLoadBearing});
	}
	return places;
}

/** Whether the next list under this heading has no lead-in of its own. */
function listFollows({text}: Note, units: readonly Unit[], index: number): boolean {
	const place = findNext(units, index, ({isItem, first}) => isItem || first.kind === 'heading');
	const above = units[place - 1];
	return (
		units[place]?.isItem === true && above !== undefined && !introduces(text.slice(above.from, above.to).trimEnd())
	);
}

/** Whether anything but the rest of its list follows a unit before the next heading. */
function isMoreUnderHeading(units: readonly Unit[], index: number): boolean {
	const next = units[findNext(units, index, ({isItem}) => !isItem || !units[index]?.isItem)];
	return next !== undefined && next.first.kind !== 'heading';
}

function findNext(units: readonly Unit[], index: number, isWanted: (unit: Unit) => boolean): number {
	let place = index + 1;
	for (let unit = units[place]; unit && !isWanted(unit); unit = units[place]) place++;
	return place;
}
