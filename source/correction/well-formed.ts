import type {Block} from '../note/blocks.ts';
import {hasUnpairedMark} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
import {groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';

/** Each counts a kind of fault in a note's frontmatter or in some of its blocks, and its name follows "it would". */
const faults: Readonly<Record<string, (note: Note, blocks: readonly Block[]) => number>> = {
	'break the frontmatter': ({frontmatter}) =>
		frontmatter ? Number(frontmatter.problem !== undefined) + frontmatter.entries.filter(({fault}) => fault).length : 1,
	'leave a code fence open': ({text}, blocks) => blocks.filter(block => isOpenFence(text, block)).length,
	'break a table': ({text}, blocks) => blocks.filter(block => isBrokenTable(text, block)).length,
	'leave markup unclosed': ({text}, blocks) => blocks.filter(block => hasUnpairedMark(text, block)).length,
};

/** What some edits have done to a note's markdown or YAML that was not so before. */
export function findNewFault(before: Note, after: Note): string | undefined {
	const [gone, come] = [blocksOnlyIn(before, after), blocksOnlyIn(after, before)];
	return Object.entries(faults).find(([, count]) => count(after, come) > count(before, gone))?.[0];
}

/** A block that both notes have is as faulty in one as in the other. */
function blocksOnlyIn(note: Note, other: Note): Block[] {
	return [...blocksBySource(note)].flatMap(([source, blocks]) =>
		blocks.slice(blocksBySource(other).get(source)?.length ?? 0),
	);
}

const blocksBySource = memoize(({text, blocks}: Note) =>
	groupBy(blocks, block => {
		const header = block.kind === 'row' && block.lead ? sourceOf(text, block.lead) : '';
		return `${block.kind}\n${header}\n${sourceOf(text, block)}`;
	}),
);

function sourceOf(text: string, {content}: Block): string {
	return text.slice(content.from, content.to);
}

function isOpenFence(text: string, block: Block): boolean {
	const source = sourceOf(text, block);
	return block.kind === 'code' && /^(?:```|~~~)/.test(source) && !/\n[\s>]*(?:`{3,}|~{3,})\s*$/.test(source);
}

function isBrokenTable(text: string, block: Block): boolean {
	const {kind, lead} = block;
	const source = sourceOf(text, block);
	if (kind === 'row' && lead) return countCells(source) !== countCells(sourceOf(text, lead));
	return kind === 'paragraph' && /^\|? ?:?-+:? ?\|[ |:-]*$/m.test(source);
}

function countCells(row: string): number {
	return row
		.trim()
		.replace(/^\||(?<!\\)\|$/g, '')
		.split(/(?<!\\)\|/).length;
}
