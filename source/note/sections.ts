import {memoize} from '../support/memoize.ts';
import type {Block} from './blocks.ts';
import type {Note} from './note.ts';
import type {Range} from './splice.ts';

/** A heading with all that stands under it. The heading is the first of its blocks. */
export type Section = Range & {readonly heading: Block; readonly blocks: readonly Block[]};

/** In the order of their headings. The title heads none, and nor does a heading inside a list or a quotation. */
export const sectionsOf = memoize(({blocks, titleHeading}: Note): Section[] => {
	const members = new Map<Block, Block[]>();
	for (const block of blocks) {
		if (block.kind === 'heading' && block !== titleHeading && !block.item && block.group.to === block.to)
			members.set(block, [block]);
		for (const heading of block.headings) members.get(heading)?.push(block);
	}
	return [...members].map(([heading, own]) => ({
		from: heading.from,
		to: (own.at(-1) ?? heading).group.to,
		heading,
		blocks: own,
	}));
});
