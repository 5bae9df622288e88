import {type Block, blockText} from './blocks.ts';
import type {Range} from './splice.ts';

const marker = /\((?:locked|immutable)\)|\[(?:locked|immutable)\]|<!--\s*(?:locked|immutable)\s*-->/i;

/**
 * The sections that must stay verbatim, in order. A mark on a heading, or alone on the line before one, locks that
 * heading's section. A comment anywhere else locks the section that it stands in; other marks lock their paragraph.
 */
export function findLockedRanges(text: string, readBlocks: () => readonly Block[]): readonly Range[] {
	if (!marker.test(text)) return [];
	const blocks = readBlocks();
	const ranges: Range[] = [];

	for (const [index, block] of blocks.entries()) {
		if (block.kind === 'code' || block.to <= (ranges.at(-1)?.to ?? 0)) continue;
		const words = blockText(text, block).replace(/`[^`]*`/g, '');
		const [mark] = marker.exec(words) ?? [];
		if (!mark) continue;

		const next = blocks[index + 1];
		const standsAlone = words === mark;
		const locksSection = block.kind === 'heading' || standsAlone || mark.startsWith('<');
		const opensNext = standsAlone && next?.kind === 'heading';
		const heading = block.kind === 'heading' ? block : opensNext ? next : block.headings.at(-1);
		const range = locksSection
			? sectionAround(text, blocks, block, heading)
			: paragraphWithItsList(blocks, index, block);
		while ((ranges.at(-1)?.to ?? 0) > range.from) range.from = Math.min(range.from, ranges.pop()?.from ?? 0);
		ranges.push(range);
	}
	return ranges;
}

type OpenRange = {from: number; to: number};

function sectionAround(text: string, blocks: readonly Block[], marked: Block, heading: Block | undefined): OpenRange {
	const after = Math.max(marked.from, heading?.from ?? 0);
	const end = blocks.find(block => block.from > after && block.level > 0 && block.level <= (heading?.level ?? 6));
	const last = blocks.findLast(block => block.from < (end?.from ?? text.length));
	return {from: Math.min(marked.from, (heading ?? blocks[0] ?? marked).from), to: (last ?? marked).group.to};
}

function paragraphWithItsList(blocks: readonly Block[], index: number, marked: Block): OpenRange {
	const next = blocks[index + 1];
	const own = marked.item ?? marked;
	return {from: own.from, to: next?.lead === marked && !marked.item ? next.group.to : own.to};
}
