import {type Block, blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {type Section, sectionsOf} from '../../note/sections.ts';
import {groupBy} from '../../support/collections.ts';
import {isPlainLabel, mayBeLabel, namesScope} from '../shared/bullets.ts';
import {type Repeat, repeatedSectionsOf} from '../shared/repeated-sections.ts';

/** The longest run of sections that is looked for twice in a row. It bounds the work on a very long file. */
const maxRunLength = 50;

/**
 * The repeated sections that nothing tells from their originals. A rule, a label or a heading between the two may, as
 * "Week 42" does for a second "Monday", unless all of that was pasted along.
 */
export function pastedSectionsOf(note: Note): Repeat[] {
	const repeats = repeatedSectionsOf(note);
	if (repeats.length === 0) return [];
	const families = [...groupBy(sectionsOf(note), ({heading}) => heading.headings.at(-1)).values()];
	const pasted = new Set(families.flatMap(siblings => findPasted(note, siblings)));
	const runs = new Map(families.flatMap(siblings => findRuns(note, siblings)));
	const isLikeOriginal = (repeat: Repeat): boolean =>
		runs.get(repeat.heading) === runs.get(repeat.original.heading) && addsOnlyFacts(note, repeat.original, repeat);
	return repeats.filter(repeat => pasted.has(repeat.heading) || isLikeOriginal(repeat));
}

/** Each heading with the first of its run: the sections that follow each other with nothing that may label the next. */
function findRuns(note: Note, siblings: readonly Section[]): [Block, Block][] {
	let first: Block | undefined;
	return siblings.map((section, index) => {
		const previous = siblings[index - 1];
		if (!first || !previous || !touch(note, previous, section) || mayLabel(note, previous, section))
			first = section.heading;
		return [section.heading, first];
	});
}

function mayLabel(note: Note, {heading, blocks}: Section, next: Section): boolean {
	const last = blocks.at(-1) ?? heading;
	const isLabel = last.kind === 'item' || last.kind === 'paragraph' ? isPlainLabel(note, last) : last.kind === 'html';
	const isNamesake = blockText(note.text, heading) === blockText(note.text, next.heading);
	return last.kind === 'heading' || isLabel || (!isNamesake && namesScope(note, heading));
}

/** The headings of each run of sections that directly follows the very same run. */
function findPasted(note: Note, siblings: readonly Section[]): Block[] {
	const texts = siblings.map(({from, to}) => note.text.slice(from, to).trimEnd());
	const isJoined = siblings.map((section, index) => touch(note, siblings[index - 1] ?? section, section));
	const lastSeen = new Map<string | undefined, number>();
	const pasted: Block[] = [];
	let end = 0;
	for (const [index, {heading}] of siblings.entries()) {
		const length = index - (lastSeen.get(texts[index]) ?? Number.NEGATIVE_INFINITY);
		lastSeen.set(texts[index], index);
		const repeats = (place: number): boolean => texts[place] === texts[place - length] && isJoined[place] === true;
		if (index >= end && length <= maxRunLength && Array.from({length}, (_, step) => index + step).every(repeats))
			end = index + length;
		if (index < end) pasted.push(heading);
	}
	return pasted;
}

function touch({text}: Note, upper: Section, lower: Section): boolean {
	const next = /\S|$/g;
	next.lastIndex = upper.to;
	return (next.exec(text)?.index ?? 0) >= lower.from;
}

/** Whether all that the longer section has beyond the other is bullets that state facts. */
function addsOnlyFacts(note: Note, longer: Section, shorter: Section): boolean {
	if (longer.blocks.length === shorter.blocks.length) return true;
	const textOf = ({content}: Block): string => note.text.slice(content.from, content.to);
	const shared = new Set(shorter.blocks.map(textOf));
	return longer.blocks.every(block => shared.has(textOf(block)) || (block.kind === 'item' && !mayBeLabel(note, block)));
}
