import {parser as commonMark, Table} from '@lezer/markdown';
import {oneLine} from '../support/text.ts';
import {separatorLines} from './separator.ts';
import {lineStart, nextLineStart, type Range} from './splice.ts';

type BlockKind = 'heading' | 'paragraph' | 'item' | 'table-head' | 'row' | 'code' | 'html';

/** A run of markdown with no other block inside it. Its range is its whole lines, list marker included. */
export type Block = Range & {
	readonly kind: BlockKind;
	/** Its words, without the marker of a heading or list item. */
	readonly content: Range;
	/** The top-level paragraph, list, table or quote that it is part of. */
	readonly group: Range;
	/** The outermost list item that it is part of, with everything nested in that. */
	readonly item?: Range;
	/** A step of a numbered list. */
	readonly isStep: boolean;
	/** From 1 to 6 for a heading, otherwise 0. */
	readonly level: number;
	/** The headings above it, outermost first. */
	readonly headings: readonly Block[];
	/** What introduces it: its parent item, its table's header, or a line that ends in a colon. */
	readonly lead?: Block;
};

// Inline markup is most of the parser's time, so `inline.ts` reads it later, in the few blocks that may hold a link.
const parser = commonMark.configure([
	Table,
	{remove: ['LinkReference'], parseInline: [{name: 'Unread', before: 'Escape', parse: context => context.end}]},
]);

/** Where a block stands, as handed down from its containers. */
type BlockContext = Pick<Block, 'group' | 'item' | 'isStep' | 'lead'>;

const leafKinds = new Map<string, BlockKind>([
	['Paragraph', 'paragraph'],
	['FencedCode', 'code'],
	['CodeBlock', 'code'],
	['HTMLBlock', 'html'],
	['CommentBlock', 'html'],
	['ProcessingInstructionBlock', 'html'],
]);

/** The blocks of the text from `bodyFrom` on, in order. */
export function readBlocks(text: string, bodyFrom: number): readonly Block[] {
	const blocks: Block[] = [];
	let headings: readonly Block[] = [];

	// One cursor walks the whole tree, and each function leaves it at the node where it found it.
	const node = parser.parse(flattenDeepNesting(withoutSeparators(text.slice(bodyFrom)))).cursor();

	const lines = (): Range => ({
		from: Math.max(bodyFrom, lineStart(text, bodyFrom + node.from)),
		to: nextLineStart(text, bodyFrom + Math.max(node.from, node.to - 1)),
	});

	function add(kind: BlockKind, {group, item, isStep, lead}: BlockContext, level = 0): Block {
		const whole = {from: bodyFrom + node.from, to: bodyFrom + node.to};
		const content = level > 0 ? headingContent(text, whole) : whole;
		const {from, to} = lines();
		const block = {from, to, kind, content, group, item, isStep, level, headings, lead};
		blocks.push(block);
		return block;
	}

	function visit(place: BlockContext, followsMark = false): void {
		const {name} = node;
		const kind = leafKinds.get(name);
		if (kind) {
			add(kind === 'paragraph' && followsMark ? 'item' : kind, place);
		} else if (name.includes('Heading')) {
			const level = Number(name.at(-1));
			headings = headings.filter(heading => heading.level < level);
			headings = [...headings, add('heading', {...place, lead: undefined}, level)];
		} else if (name === 'Table') {
			visitRows(place);
		} else {
			visitChildren(place);
		}
	}

	function visitRows(outer: BlockContext): void {
		node.firstChild();
		const place = {...outer, lead: add('table-head', outer)};
		while (node.nextSibling()) if (node.name === 'TableRow') add('row', place);
		node.parent();
	}

	function visitChildren(outer: BlockContext): void {
		const isItem = node.name === 'ListItem';
		const item = outer.item ?? (isItem ? lines() : undefined);
		const place = {group: outer.group, item, isStep: outer.isStep || node.name === 'OrderedList', lead: outer.lead};
		const first = blocks.length;
		if (!node.firstChild()) return;
		let followsMark = false;
		do {
			const isMark = node.name === 'ListMark';
			if (!isMark) visit(place, followsMark);
			followsMark = isMark;
			if (isItem && blocks.length === first + 1) place.lead = blocks[first];
		} while (node.nextSibling());
		node.parent();
	}

	for (let hasNode = node.firstChild(); hasNode; hasNode = node.nextSibling()) {
		const previous = blocks.at(-1);
		const lead = previous && introducesNextBlock(text, previous, node.name) ? previous : undefined;
		visit({group: lines(), item: undefined, isStep: false, lead});
	}
	return blocks;
}

export function blockText(text: string, block: Block): string {
	return oneLine(text.slice(block.content.from, block.content.to));
}

/** A line that ends in a colon introduces what follows, and a line wholly in bold serves as a heading. */
function introducesNextBlock(text: string, previous: Block, nextNode: string): boolean {
	if (previous.kind !== 'paragraph' || previous.item) return false;
	const line = text.slice(previous.content.from, previous.content.to).trimEnd();
	if (/^\*\*[^*\n]+\*\*:?$/.test(line)) return true;
	return /[:：][*_]{0,2}$/.test(line.slice(-3)) && (nextNode !== 'Paragraph' || !line.includes('\n'));
}

function headingContent(text: string, heading: Range): Range {
	const source = text.slice(heading.from, heading.to);
	const marker = /^#+[ \t]*/.exec(source)?.[0].length ?? 0;
	const words = marker > 0 ? source : source.slice(0, source.lastIndexOf('\n'));
	return {from: heading.from + marker, to: heading.from + Math.max(marker, words.trimEnd().length)};
}

/** A line of `§` parts two entries as a blank line does. */
function withoutSeparators(body: string): string {
	return body.replace(separatorLines, line => ' '.repeat(line.length));
}

/** The parser's time grows with the square of the nesting. Past any sane depth a line is read as prose. */
function flattenDeepNesting(body: string): string {
	return body.replace(/^[ \t>*+\d.)-]{64,}/gm, prefix => (/[ \t>]/.test(prefix) ? 'x'.repeat(prefix.length) : prefix));
}
