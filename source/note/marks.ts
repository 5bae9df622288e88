import {parser as commonMark, Strikethrough} from '@lezer/markdown';
import type {Block} from './blocks.ts';
import type {Range} from './splice.ts';

/** Inline markup with the marks that open and close it. A link is closed by all that follows its label. */
export type MarkPair = Range & {
	readonly kind: 'emphasis' | 'strikethrough' | 'code' | 'link';
	readonly opening: Range;
	readonly closing: Range;
};

const kinds: Readonly<Record<string, MarkPair['kind']>> = {
	Emphasis: 'emphasis',
	StrongEmphasis: 'emphasis',
	Strikethrough: 'strikethrough',
	InlineCode: 'code',
	Link: 'link',
	Image: 'link',
};

const parser = commonMark.configure(Strikethrough);

/** The parser's time grows with the square of a paragraph's brackets, and a longer one is a pasted log. */
const maxLength = 20_000;

type Element = ReturnType<typeof parser.parseInline>[number];

/** The pairs of marks in a block, each before those inside it. */
export function findMarkPairs(text: string, {kind, content}: Pick<Block, 'kind' | 'content'>): MarkPair[] {
	if (kind === 'code' || kind === 'html' || content.to - content.from > maxLength) return [];
	return parser.parseInline(text.slice(content.from, content.to), content.from).flatMap(pairsIn);
}

/** Whether a block has a mark of code, bold, strikethrough or a link that nothing opens or closes. */
export function hasUnpairedMark(text: string, block: Block): boolean {
	if (block.kind === 'code' || block.kind === 'html') return false;
	const paired = findMarkPairs(text, block).flatMap(pair =>
		pair.kind === 'code' ? [pair] : [pair.opening, pair.closing],
	);
	const source = text.slice(block.content.from, block.content.to);
	return [...source.matchAll(/(?<!\\)(?:`|\*\*|~~|\]\(|\[\[|\]\])/g)].some(({index}) => {
		const position = block.content.from + index;
		const isInWikiLink = /^\[\[[^[\]]*\]\]/.test(source.slice(source.lastIndexOf('[[', index)));
		const isBracket = /[[\]]{2}/.test(source.slice(index, index + 2));
		return !(isBracket && isInWikiLink) && !paired.some(({from, to}) => from <= position && position < to);
	});
}

function pairsIn(element: Element): MarkPair[] {
	const children = childrenOf(element);
	const kind = kinds[nameOf(element)];
	const marks = children.filter(child => nameOf(child).endsWith('Mark'));
	const [opening, closing] = [marks[0], kind === 'link' ? marks[1] : marks.at(-1)];
	const {from, to} = element;
	const own = kind && opening && closing ? [{kind, from, to, opening, closing: {from: closing.from, to}}] : [];
	return [...own, ...children.flatMap(pairsIn)];
}

function nameOf({type}: Element): string {
	return parser.nodeSet.types[type]?.name ?? '';
}

/** Lezer's types leave out the children that its elements have. */
function childrenOf(element: Element): readonly Element[] {
	return (element as Element & {readonly children: readonly Element[]}).children;
}
