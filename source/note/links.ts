import {findBareLinks, findNames, linkInCode} from './bare-links.ts';
import type {Block} from './blocks.ts';
import type {Frontmatter} from './frontmatter.ts';
import {readInline, type Span} from './inline.ts';
import type {Link} from './link.ts';
import {linkOf, visibleTextOf} from './marked-links.ts';
import {applySplices, type Range, rangeAt, replaceRange} from './splice.ts';

export type {Link} from './link.ts';

const referenceKeys = /^(supersedes|superseded[_-]by|replaces|replaced[_-]by|related|see[_-]also|links)$/;

/** Text with none of this holds no link and opens no comment, and is not parsed. */
const linkSyntax = /\[\[|\][(:] ?(?!https?:)|\.md|mem:|href|<img|%%|<!--|-->/i;

/** The links to other files, in order. */
export function readLinks(
	text: string,
	frontmatter: Frontmatter | undefined,
	blocks: () => readonly Block[],
): readonly Link[] {
	const inFields = (frontmatter?.entries ?? []).flatMap(({key, valueRange}) => {
		const links = linksIn(text, valueRange, spansIn(text, valueRange));
		if (!referenceKeys.test(key)) return links;
		return withoutOverlaps([...links, ...findNames(text, valueRange)]);
	});
	const inBody = linkSyntax.test(text.slice(frontmatter?.bodyFrom)) ? linksInBlocks(text, blocks()) : [];
	return [...inFields, ...inBody].filter(({target}) => target !== '');
}

/** The links to a note's own headings, such as `[[#Rollback]]`. Their target is empty. */
export function readOwnHeadingLinks(text: string, blocks: readonly Block[]): Link[] {
	return linksInBlocks(text, blocks).filter(({target, part}) => target === '' && part);
}

/** The text with each link replaced by the words that a reader sees. */
export function withoutLinkMarkup(text: string): string {
	if (!text.includes('[')) return text;
	const links = readInline(text, {from: 0, to: text.length}).filter(({kind}) => kind === 'wiki' || kind === 'markdown');
	const splices = links.flatMap(span =>
		span.label
			? [replaceRange({from: span.from, to: span.label.from}, ''), replaceRange({from: span.label.to, to: span.to}, '')]
			: replaceRange(span, visibleTextOf(text, span)),
	);
	return applySplices(text, splices);
}

function linksInBlocks(text: string, blocks: readonly Block[]): Link[] {
	const prose = blocks.filter(({kind}) => kind !== 'code');
	const parsed = prose.map(({content}) => ({content, spans: spansIn(text, content)}));
	const comments = findComments(
		text,
		parsed.flatMap(({spans}) => spans),
	);
	return parsed
		.flatMap(({content, spans}) => linksIn(text, content, spans))
		.map(link => (rangeAt(comments, link.from) ? {...link, isHidden: true} : link));
}

function spansIn(text: string, range: Range): readonly Span[] {
	const source = text.slice(range.from, range.to);
	return /[[<`%]|-->/.test(source) && linkSyntax.test(source) ? readInline(text, range) : [];
}

function linksIn(text: string, range: Range, spans: readonly Span[]): Link[] {
	const links: Link[] = [];
	let read = range.from;
	const readTextUpTo = (to: number): void => {
		if (to > read) for (const link of findBareLinks(text, {from: read, to})) links.push(link);
	};
	for (const span of spans) {
		readTextUpTo(span.from);
		// Code in the label of a link to the web names a file there.
		const isOwnCode = span.kind === 'code' && span.from >= read;
		const link = isOwnCode && span.label ? linkInCode(text, span.label) : linkOf(text, span);
		if (link) links.push(link);
		read = Math.max(read, span.to);
	}
	readTextUpTo(range.to);
	return withoutOverlaps(links);
}

/** What `%% … %%` and `<!-- … -->` enclose. One that never closes runs to the end. */
function findComments(text: string, spans: readonly Span[]): Range[] {
	const comments: {from: number; to: number}[] = [];
	let closingMark: string | undefined;
	for (const {from, to} of spans.filter(({kind}) => kind === 'comment-mark')) {
		const mark = text.slice(from, to);
		const open = comments.at(-1);
		if (open && mark === closingMark) {
			open.to = to;
			closingMark = undefined;
		} else if (!closingMark && mark !== '-->') {
			comments.push({from, to: text.length});
			closingMark = mark === '%%' ? mark : '-->';
		}
	}
	return comments;
}

function withoutOverlaps(links: Link[]): Link[] {
	if (links.length < 2) return links;
	const kept: Link[] = [];
	for (const link of links.toSorted((a, b) => a.from - b.from)) {
		if (link.from >= (kept.at(-1)?.to ?? 0)) kept.push(link);
	}
	return kept;
}
