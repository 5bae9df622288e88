import {type Block, blockText} from '../../note/blocks.ts';
import {headingsOf, namingHeadingOf, wordingOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {groupBy} from '../../support/collections.ts';
import {isSectionHeading, type Passage, passagesOf} from '../shared/passages.ts';

/** The text directly under one heading. What stands before the first heading, or under the title, has no `heading`. */
export type Section = {
	/** Equal for two sections under the same chain of headings. */
	readonly key: string;
	readonly heading?: Block;
	readonly parent?: Section;
	readonly passages: readonly Passage[];
};

/** In order, with the opening section first. */
export function sectionsOf(note: Note): [Section, ...Section[]] {
	const passages = groupBy(passagesOf(note), ({blocks: [first]}) => headingsOf(note, first).findLast(isSectionHeading));
	const opening: Section = {key: '', passages: passages.get(undefined) ?? []};
	const sections = new Map<Block | undefined, Section>();
	for (const heading of note.blocks.filter(block => isSectionHeading(block) && block !== namingHeadingOf(note))) {
		const parent = sections.get(heading.headings.at(-1)) ?? opening;
		const key = `${parent.key}\n${wordingOf(blockText(note.text, heading))}`;
		sections.set(heading, {key, heading, parent, passages: passages.get(heading) ?? []});
	}
	return [opening, ...sections.values()];
}

/** Where a section ends, with all the sections inside it. */
export function endOf(note: Note, {heading}: Section): number {
	const last = note.blocks.findLast(block => !heading || block === heading || block.headings.includes(heading));
	return last?.group.to ?? note.text.length;
}
