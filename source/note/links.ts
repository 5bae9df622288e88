import {none, trimmed} from '../support/collections.ts';
import {matchesOf} from '../support/text.ts';
import type {Block} from './blocks.ts';
import {findCodeSpans} from './code-spans.ts';
import type {Frontmatter} from './frontmatter.ts';
import {type Range, rangeAt} from './splice.ts';

/**
 * A reference to another note. A `mention` is a bare file name, and a `field` is a bare name under a key such as
 * `superseded_by`. Those two count only when they match a note, so they are never broken.
 */
export type Link = Range & {
	readonly form: 'wiki' | 'markdown' | 'definition' | 'mention' | 'field';
	/** Decoded, with forward slashes and without `#part`. */
	readonly target: string;
	/** The target as written, if composing its accents changed it. On Linux each form may be a file of its own. */
	readonly decomposed?: string;
	readonly targetRange: Range;
	/** What a reader sees, and what stays when the link is removed. */
	readonly words: string;
};

/** A link's target as written, what stands before that, and its label. */
type Parts = {readonly opening: string; readonly written: string; readonly label?: string};

type Markup = {
	readonly form: Link['form'];
	/** Every link of the form has this in it. */
	readonly sign: string;
	readonly pattern: RegExp;
	readonly parts: (match: RegExpExecArray) => Parts;
};

const wikiLink = /(!?\[\[)([^[\]|#\n]{1,300}?)(?:#[^[\]|\n]{0,300}?)?(?:\\?\|([^[\]\n]{0,500}))?\]\]/g;

const markups: readonly Markup[] = [
	{
		form: 'wiki',
		sign: '[[',
		pattern: wikiLink,
		parts: ([, opening = '', written = '', label]) => ({opening, written, label}),
	},
	{
		form: 'markdown',
		sign: '](',
		pattern:
			/(!?\[((?:[^[\]\\]|\\.|\[[^[\]\n]{0,200}\]){0,500})\]\(\s{0,4})(?:<([^<>#\n]{1,500})(?:#[^<>\n]{0,200})?>|((?:[^()#\n"]|\([^()\n]{0,100}\)){1,500}?\.md)(?:#[^()\n"]{0,200}?)?)(?:\s{1,4}["'][^\n]{0,200}?["'])?\s{0,4}\)/g,
		parts: ([, opening = '', label, bracketed, bare = '']) =>
			bracketed ? {opening: `${opening}<`, written: bracketed, label} : {opening, written: bare, label},
	},
	{
		form: 'definition',
		sign: ']:',
		pattern: /^( {0,3}\[([^[\]^\n]{1,200})\]:[ \t]{1,8}<?)([^\s<>#]{1,500}\.md)\S{0,200}/gm,
		parts: ([, opening = '', label, written = '']) => ({opening, written, label}),
	},
];

const mention =
	/(?<=`)\p{Lu}[\p{L}\p{M}\p{N}_ -]{1,200}\.md(?=`)|(?<![\p{L}\p{M}\p{N}_./\\:@~$%-])[\p{L}\p{M}\p{N}_./-]{1,300}\.md(?![\p{L}\p{N}_/-]|\.\w)/gu;
const referenceKeys = /^(supersedes|superseded[_-]by|replaces|replaced[_-]by|related|see[_-]also|links)$/;
const attachment =
	/\.(png|jpe?g|gif|svg|webp|bmp|pdf|mp[34]|wav|m4a|mov|webm|canvas|base|excalidraw|csv|txt|json|zip)$/i;

export function readLinks(
	text: string,
	frontmatter: Frontmatter | undefined,
	blocks: () => readonly Block[],
): readonly Link[] {
	const found: Link[] = [];
	const add = (links: readonly Link[]): void => {
		for (const link of links) found.push(link);
	};
	for (const {key, valueRange} of frontmatter?.entries ?? none) {
		const links = linksIn(text, valueRange);
		add(links.length === 0 && referenceKeys.test(key) ? namesIn(text, valueRange) : links);
	}
	if (mayHoldLink(text.slice(frontmatter?.bodyFrom)))
		for (const {kind, content} of blocks()) if (kind !== 'code') add(linksIn(text, content));
	return trimmed(found);
}

/** The text with each link replaced by the words that a reader sees. */
export function withoutLinkMarkup(text: string): string {
	if (!text.includes('[')) return text;
	return text
		.replace(wikiLink, (_link, _opening, target: string, label?: string) => label ?? target)
		.replace(/!?\[([^[\]\n]{0,500})\]\([^()\n]{0,500}\)/g, '$1');
}

function mayHoldLink(source: string): boolean {
	return source.includes('[[') || source.includes('.md');
}

function linksIn(text: string, range: Range): readonly Link[] {
	const source = text.slice(range.from, range.to);
	if (!mayHoldLink(source)) return none;
	const code = findCodeSpans(text, range);
	const marked: Link[] = [];
	for (const {form, sign, pattern, parts} of markups) {
		for (const match of source.includes(sign) ? matchesOf(pattern, source) : none) {
			const from = range.from + match.index;
			if (rangeAt(code, from) || text[from - 1] === '\\') continue;
			marked.push(markedLink(form, {from, to: from + match[0].length}, parts(match)));
		}
	}

	const links = withoutOverlaps(marked);
	const mentions = hasFileNameOutside(links, source, range.from) ? matchesOf(mention, source) : none;
	for (const match of mentions) links.push(bareLink('mention', range.from + match.index, match[0]));
	return withoutOverlaps(links).filter(pointsAtNote);
}

function markedLink(form: Link['form'], {from, to}: Range, {opening, written, label}: Parts): Link {
	const typed = written.trim();
	const spelling = (form === 'wiki' ? typed : decodePath(typed)).replaceAll('\\', '/');
	const target = spelling.normalize('NFC');
	const targetRange = {from: from + opening.length, to: from + opening.length + written.length};
	return {
		from,
		to,
		form,
		target,
		decomposed: spelling === target ? undefined : spelling,
		targetRange,
		words: label || typed,
	};
}

function bareLink(form: Link['form'], from: number, words: string): Link {
	const to = from + words.length;
	return {from, to, form, target: words.normalize('NFC'), decomposed: undefined, targetRange: {from, to}, words};
}

/** It spares each line of an index the slow search for mentions. */
function hasFileNameOutside(links: readonly Link[], source: string, offset: number): boolean {
	for (let at = source.indexOf('.md'); at !== -1; at = source.indexOf('.md', at + 1))
		if (!rangeAt(links, offset + at)) return true;
	return false;
}

function namesIn(text: string, range: Range): Link[] {
	return matchesOf(/[\p{L}\p{N}][^,[\]"'\n\r]*/gu, text.slice(range.from, range.to)).map(match =>
		bareLink('field', range.from + match.index, match[0].trimEnd()),
	);
}

function pointsAtNote({form, target}: Link): boolean {
	if (target === '' || /^[a-z][a-z\d+.-]*:\//i.test(target)) return false;
	return form === 'wiki' ? !attachment.test(target) : target.endsWith('.md');
}

function withoutOverlaps(links: Link[]): Link[] {
	if (links.length < 2) return links;
	const kept: Link[] = [];
	for (const link of links.toSorted((a, b) => a.from - b.from)) {
		if (link.from >= (kept.at(-1)?.to ?? 0)) kept.push(link);
	}
	return kept;
}

function decodePath(typed: string): string {
	if (!typed.includes('%')) return typed;
	try {
		return decodeURIComponent(typed);
	} catch {
		return typed;
	}
}
