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

const wikiLink = /!?\[\[([^[\]|#\n]{1,300}?)(?:#[^[\]|\n]{0,300}?)?(?:\\?\|([^[\]\n]{0,500}))?\]\]/dg;
const markdownLink =
	/!?\[((?:[^[\]\\]|\\.|\[[^[\]\n]{0,200}\]){0,500})\]\(\s{0,4}(?:<([^<>#\n]{1,500})(?:#[^<>\n]{0,200})?>|((?:[^()#\n"]|\([^()\n]{0,100}\)){1,500}?\.md)(?:#[^()\n"]{0,200}?)?)(?:\s{1,4}["'][^\n]{0,200}?["'])?\s{0,4}\)/dg;
const definition = /^ {0,3}\[([^[\]^\n]{1,200})\]:[ \t]{1,8}<?([^\s<>#]{1,500}\.md)\S{0,200}/dgm;
const mention =
	/(?<=`)\p{Lu}[\p{L}\p{M}\p{N}_ -]{1,200}\.md(?=`)|(?<![\p{L}\p{M}\p{N}_./\\:@~$%-])[\p{L}\p{M}\p{N}_./-]{1,300}\.md(?![\p{L}\p{N}_/-]|\.\w)/gu;
const referenceKeys = /^(supersedes|superseded[_-]by|replaces|replaced[_-]by|related|see[_-]also|links)$/;
const attachment =
	/\.(png|jpe?g|gif|svg|webp|bmp|pdf|mp[34]|wav|m4a|mov|webm|canvas|base|excalidraw|csv|txt|json|zip)$/i;

export function readLinks(text: string, frontmatter: Frontmatter | undefined, blocks: () => readonly Block[]): Link[] {
	const inFields = (frontmatter?.entries ?? []).flatMap(({key, valueRange}) => {
		const links = linksIn(text, valueRange);
		return links.length === 0 && referenceKeys.test(key) ? namesIn(text, valueRange) : links;
	});
	if (!mayHoldLink(text.slice(frontmatter?.bodyFrom))) return inFields;
	return [...inFields, ...blocks().flatMap(block => (block.kind === 'code' ? [] : linksIn(text, block.content)))];
}

/** The text with each link replaced by the words that a reader sees. */
export function withoutLinkMarkup(text: string): string {
	return text
		.replace(wikiLink, (_link, target: string, label?: string) => label ?? target)
		.replace(/!?\[([^[\]\n]{0,500})\]\([^()\n]{0,500}\)/g, '$1');
}

function mayHoldLink(source: string): boolean {
	return source.includes('[[') || source.includes('.md');
}

function linksIn(text: string, range: Range): Link[] {
	const source = text.slice(range.from, range.to);
	if (!mayHoldLink(source)) return [];
	const code = findCodeSpans(text, range);
	const shift = ([from, to]: readonly [number, number]): Range => ({from: range.from + from, to: range.from + to});

	const marked = (form: Link['form'], pattern: RegExp, targetGroups: readonly number[], labelGroup: number): Link[] =>
		[...source.matchAll(pattern)].flatMap(match => {
			const whole = shift([match.index, match.index + match[0].length]);
			const indices = targetGroups.map(group => match.indices?.[group]).find(Boolean);
			if (!indices || rangeAt(code, whole.from) || text[whole.from - 1] === '\\') return [];
			const typed = source.slice(...indices).trim();
			const spelling = (form === 'wiki' ? typed : decodePath(typed)).replaceAll('\\', '/');
			const target = spelling.normalize('NFC');
			const decomposed = spelling === target ? undefined : spelling;
			return [{...whole, form, target, decomposed, targetRange: shift(indices), words: match[labelGroup] || typed}];
		});

	const links = withoutOverlaps([
		...(source.includes('[[') ? marked('wiki', wikiLink, [1], 2) : []),
		...(source.includes('](') ? marked('markdown', markdownLink, [2, 3], 1) : []),
		...(source.includes(']:') ? marked('definition', definition, [2], 1) : []),
	]);
	const mentions = (source.includes('.md') ? [...source.matchAll(mention)] : []).map((match): Link => {
		const whole = shift([match.index, match.index + match[0].length]);
		return {...whole, form: 'mention', target: match[0].normalize('NFC'), targetRange: whole, words: match[0]};
	});
	return withoutOverlaps([...links, ...mentions]).filter(pointsAtNote);
}

function namesIn(text: string, range: Range): Link[] {
	return [...text.slice(range.from, range.to).matchAll(/[\p{L}\p{N}][^,[\]"'\n\r]*/gu)].map(match => {
		const words = match[0].trimEnd();
		const whole = {from: range.from + match.index, to: range.from + match.index + words.length};
		return {...whole, form: 'field', target: words.normalize('NFC'), targetRange: whole, words};
	});
}

function pointsAtNote({form, target}: Link): boolean {
	if (target === '' || /^[a-z][a-z\d+.-]*:\//i.test(target)) return false;
	return form === 'wiki' ? !attachment.test(target) : target.endsWith('.md');
}

function withoutOverlaps(links: readonly Link[]): Link[] {
	const kept: Link[] = [];
	for (const link of links.toSorted((a, b) => a.from - b.from)) {
		if (link.from >= (kept.at(-1)?.to ?? 0)) kept.push(link);
	}
	return kept;
}

function decodePath(typed: string): string {
	try {
		return decodeURIComponent(typed);
	} catch {
		return typed;
	}
}
