import type {Block} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {type Section, sectionsOf} from '../../note/sections.ts';
import {groupBy} from '../../support/collections.ts';
import {mayBeLabel} from '../shared/bullets.ts';
import {type Repeat, repeatedSectionsOf} from '../shared/repeated-sections.ts';

/** The longest run of sections that is looked for twice in a row. It bounds the work on a very long file. */
const maxRunLength = 50;

/**
 * The repeated sections with nothing between them and their copies. Anything there, even another section, may be what
 * tells two apart, as "Week 42" does for a second "Monday".
 */
export function pastedSectionsOf(note: Note): Repeat[] {
	const repeats = repeatedSectionsOf(note);
	if (repeats.length === 0) return [];
	const byParent = groupBy(sectionsOf(note), ({heading}) => heading.headings.at(-1));
	const pasted = new Set([...byParent.values()].flatMap(siblings => findPasted(note, siblings)));
	const isBesideOriginal = (repeat: Repeat): boolean => {
		const {original} = repeat;
		const [upper, lower] = original.from < repeat.from ? [original, repeat] : [repeat, original];
		return touch(note, upper, lower) && addsOnlyFacts(note, original, repeat);
	};
	return repeats.filter(repeat => pasted.has(repeat.heading) || isBesideOriginal(repeat));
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
