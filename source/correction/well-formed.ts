import type {Block} from '../note/blocks.ts';
import {hasUnpairedMark} from '../note/marks.ts';
import type {Note} from '../note/note.ts';

/** Each counts a kind of fault, and its name follows "it would". */
const faults: Readonly<Record<string, (note: Note) => number>> = {
	'break the frontmatter': ({frontmatter}) =>
		frontmatter ? Number(frontmatter.problem !== undefined) + frontmatter.entries.filter(({fault}) => fault).length : 1,
	'leave a code fence open': note => countBlocks(note, isOpenFence),
	'break a table': note => countBlocks(note, isBrokenTable),
	'leave markup unclosed': note => countBlocks(note, (_source, block) => hasUnpairedMark(note.text, block)),
};

/** What some edits have done to a note's markdown or YAML that was not so before. */
export function findNewFault(before: Note, after: Note): string | undefined {
	return Object.entries(faults).find(([, count]) => count(after) > count(before))?.[0];
}

type Test = (source: string, block: Block, text: string) => boolean;

function countBlocks({blocks, text}: Note, isFaulty: Test): number {
	return blocks.filter(block => isFaulty(text.slice(block.content.from, block.content.to), block, text)).length;
}

function isOpenFence(source: string, {kind}: Block): boolean {
	return kind === 'code' && /^(?:```|~~~)/.test(source) && !/\n[\s>]*(?:`{3,}|~{3,})\s*$/.test(source);
}

function isBrokenTable(source: string, {kind, lead}: Block, text: string): boolean {
	if (kind === 'row' && lead) return countCells(source) !== countCells(text.slice(lead.content.from, lead.content.to));
	return kind === 'paragraph' && /^\|? ?:?-+:? ?\|[ |:-]*$/m.test(source);
}

function countCells(row: string): number {
	return row
		.trim()
		.replace(/^\||(?<!\\)\|$/g, '')
		.split(/(?<!\\)\|/).length;
}
