import {parser as commonMark, type InlineParser} from '@lezer/markdown';
import {readPlainMarkup, readWikiLink} from './plain-markup.ts';
import type {Range} from './splice.ts';

/** A piece of inline markup. `opaque` is a tag or an address, whose text names nothing. */
export type Span = Range & {
	readonly kind: 'wiki' | 'markdown' | 'definition' | 'html' | 'code' | 'comment-mark' | 'opaque';
	/** Where a link leads, as written. */
	readonly destination?: Range;
	/** What a reader sees of a link or a code span. */
	readonly label?: Range;
	readonly title?: Range;
};

// From each bracket that never closes, Lezer scans to the end of the paragraph. So a long one is read in windows, of
// bounded length and with a bounded number of brackets, whose last third is read again.
const maxSpanLength = 1000;
const maxWindowLength = 3 * maxSpanLength;
const maxBrackets = /^(?:[^[<]*[[<]){120}/;

// `[[1]](https://…)` is a markdown link whose label is in brackets.
const wikiLink = /^!?\[\[[^[\]\n]{1,800}\]\](?!\([^\s()]{0,200}[/#.][^\s()]{0,300}\))/;

const parser = commonMark.configure({
	defineNodes: ['WikiLink', 'CommentMark', 'HTMLCode'],
	// The blocks are known already, and emphasis changes no link.
	remove: [
		...['IndentedCode', 'FencedCode', 'Blockquote', 'HorizontalRule', 'BulletList', 'OrderedList'],
		...['ATXHeading', 'SetextHeading', 'HTMLBlock', 'Emphasis', 'Entity', 'HardBreak'],
	],
	parseInline: [
		inlineParser('WikiLink', '![', wikiLink),
		// Only the marks: a comment may run over many blocks, and the links in it must follow their notes too.
		inlineParser('CommentMark', '%<-', /^(?:%%|<!--|-->)/),
		inlineParser('HTMLCode', '<', /^<(code|kbd|pre)>[^<]*<\/\1>/i),
	],
});

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

/** The markup in a range of prose, in order. A link comes before what its label holds. */
export function readInline(text: string, range: Range): Span[] {
	return readPlainMarkup(text, range) ?? parseInline(text, range);
}

/** The same, by the parser alone. */
export function parseInline(text: string, range: Range): Span[] {
	const spans: Span[] = [];
	for (let from = range.from; from < range.to; ) {
		const rest = text.slice(from, Math.min(from + maxWindowLength, range.to));
		const to = from + (maxBrackets.exec(rest)?.[0] ?? rest).length;
		let next = to === range.to ? to : to - Math.floor((to - from) / 3);
		for (const span of readWindow(text, {from, to})) {
			if (span.from >= next) break;
			spans.push(span);
			next = Math.max(next, span.to);
		}
		from = next;
	}
	return spans;
}

/** The code between backticks in a range of prose, backticks included. */
export function findCodeSpans(text: string, range: Range): Range[] {
	if (!text.slice(range.from, range.to).includes('`')) return [];
	return readInline(text, range).filter(({kind, from}) => kind === 'code' && text[from] === '`');
}

function readWindow(text: string, {from, to}: Range): Span[] {
	const source = text
		.slice(from, to)
		.replace(/\n[ \t]*>[ \t>]*/g, marks => '\n'.padEnd(marks.length))
		// A footnote, or a label before a link, is no definition.
		.replace(/^([ \t]*)\[(?=\^|[^\]\n]*\]:\s*!?\[)/gm, '$1 ');
	const spans: Span[] = [];
	for (const cursor = parser.parse(source).cursor(); cursor.next(); ) {
		const span = readers[cursor.name]?.(cursor.node, source);
		if (span) spans.push(shiftSpan(span, from));
	}
	return spans;
}

const readers: Readonly<Record<string, (node: SyntaxNode, source: string) => Span | undefined>> = {
	WikiLink: readWikiLink,
	Link: readMarkdownLink,
	Image: readMarkdownLink,
	LinkReference: node => ({kind: 'definition', from: node.from, to: node.to, ...destinationAndTitle(node)}),
	HTMLTag: readTag,
	Autolink: ({from, to}) => ({kind: 'opaque', from, to}),
	CommentMark: ({from, to}) => ({kind: 'comment-mark', from, to}),
	InlineCode: ({from, to, firstChild, lastChild}) => ({
		kind: 'code',
		from,
		to,
		label: {from: firstChild?.to ?? from, to: lastChild?.from ?? to},
	}),
	HTMLCode: ({from, to}, source) => ({
		kind: 'code',
		from,
		to,
		label: {from: source.indexOf('>', from) + 1, to: source.lastIndexOf('<', to - 1)},
	}),
};

function readMarkdownLink(node: SyntaxNode, source: string): Span | undefined {
	const {from, to} = node;
	const [opening, closing] = node.getChildren('LinkMark');
	const label = opening && closing && {from: opening.to, to: closing.from};
	if (node.getChild('URL')) return {kind: 'markdown', from, to, label, ...destinationAndTitle(node)};
	// CommonMark allows no space in a bare path, but agents write one and follow it.
	const [spaced] = /^\((?:[^()\n"]|\([^()\n]*\))+\.md(?:#[^()\n"]*)?\)/.exec(source.slice(to, to + 300)) ?? [];
	const end = to + (spaced?.length ?? 0);
	return spaced ? {kind: 'markdown', from, to: end, label, destination: {from: to + 1, to: end - 1}} : undefined;
}

function destinationAndTitle(node: SyntaxNode): Pick<Span, 'destination' | 'title'> {
	const [url, title] = [node.getChild('URL'), node.getChild('LinkTitle')];
	return {destination: url ?? undefined, title: title ? {from: title.from + 1, to: title.to - 1} : undefined};
}

function readTag({from, to}: Range, source: string): Span {
	const tag = source.slice(from, to);
	const attribute = /^<(?:(a)\s(?:.*?\s)?href|img\s(?:.*?\s)?src)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/dis;
	const match = attribute.exec(tag);
	const [start, end] = match?.indices?.slice(2).find(Boolean) ?? [];
	if (start === undefined || end === undefined) return {kind: 'opaque', from, to};
	const destination = {from: from + start, to: from + end};
	const length = match?.[1] ? source.slice(to, to + maxSpanLength).search(/<\/a>/i) : -1;
	const label = {from: to, to: to + Math.max(0, length)};
	return {kind: 'html', from, to: length === -1 ? to : label.to + '</a>'.length, destination, label};
}

function shiftSpan({kind, from, to, destination, label, title}: Span, offset: number): Span {
	const shift = (range?: Range): Range | undefined => range && {from: range.from + offset, to: range.to + offset};
	return {
		kind,
		from: from + offset,
		to: to + offset,
		destination: shift(destination),
		label: shift(label),
		title: shift(title),
	};
}

function inlineParser(name: string, firstCharacters: string, pattern: RegExp): InlineParser {
	const firstCodes = [...firstCharacters].map(character => character.charCodeAt(0));
	return {
		name,
		before: 'HTMLTag',
		parse(context, next, position) {
			const match = firstCodes.includes(next) && pattern.exec(context.slice(position, position + maxSpanLength));
			return match ? context.addElement(context.elt(name, position, position + match[0].length)) : -1;
		},
	};
}
