import type {Entry} from '../note/frontmatter.ts';
import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {lineStart, nextLineStart, type Range, rangeAt} from '../note/splice.ts';
import {groupBy} from '../support/collections.ts';
import type {Change, TracedLink} from './moves.ts';

/** These say what a note is called, and point at no other. */
const titleKeys = new Set(['name', 'title', 'description', 'aliases']);

/** The items of frontmatter lists, such as `related`, that after a merge name the note itself, or one note twice. */
export function dropListItems({after, merged}: Change, note: Note, followed: readonly TracedLink[]): Range[] {
	if (merged.size === 0 || note.fields.pinned) return [];
	const byEnd = new Map(followed.map(each => [each.link.to, each]));
	const byEntry = groupBy(note.links, link => rangeAt(note.frontmatter?.entries ?? [], link.from));
	return [...byEntry].flatMap(([entry, links]) => {
		if (!entry || titleKeys.has(entry.key)) return [];
		const items = links.flatMap(link => itemOf(note.text, entry, link) ?? []);
		const named = new Set(
			items.filter(({link}) => !byEnd.has(link.to)).map(({link}) => after.resolver.noteAt(link, note.path)),
		);
		const dropped = items.filter(({link}) => {
			const {target, survivor} = byEnd.get(link.to) ?? {};
			if (!target || !survivor || !(merged.has(target.origin) || target.origin === note.origin)) return false;
			const isNeedless = survivor.origin === note.origin || named.has(survivor);
			named.add(survivor);
			return isNeedless;
		});
		return dropped.length === 0 ? [] : withSeparators(note.text, entry, dropped);
	});
}

/** The link with its quotes, if it is a whole item and says no more than a name. */
function itemOf(text: string, {valueRange}: Entry, link: Link): (Range & {link: Link}) | undefined {
	const isNameOnly =
		link.form === 'wiki' ? link.words.normalize('NFC') === link.target : link.isTentative && !link.part;
	const quote = /["']/.test(text.charAt(link.from - 1)) && text[link.from - 1] === text[link.to] ? 1 : 0;
	const [from, to] = [link.from - quote, link.to + quote];
	const before = text.slice(Math.max(valueRange.from, lineStart(text, from)), from);
	const after = text.slice(to, Math.min(valueRange.to, nextLineStart(text, to)));
	const isWhole = /^-?$|[[,]$/.test(before.trim()) && /^$|^[,\]]/.test(after.trim());
	return isNameOnly && isWhole ? {from, to, link} : undefined;
}

/** Each item with its line or its comma, or the whole entry if nothing else is in it. */
function withSeparators(text: string, entry: Entry, items: readonly Range[]): Range[] {
	const isEmpty = (from: number, to: number): boolean => /^[\s,[\]-]*$/.test(text.slice(from, to));
	const gaps = items.map(({from}, index) => isEmpty(items[index - 1]?.to ?? entry.valueRange.from, from));
	if (gaps.every(Boolean) && isEmpty(items.at(-1)?.to ?? 0, entry.to)) return [entry];
	const firstAfterKept = gaps.includes(false) ? gaps.indexOf(false) : items.length;
	return items.map(({from, to}, index) => {
		const line = {from: lineStart(text, from), to: nextLineStart(text, to)};
		const [before, after] = [text.slice(line.from, from), text.slice(to, line.to)];
		if (/^-?$/.test(before.trim()) && /^,?$/.test(after.trim())) return line;
		// An item takes the comma before it, unless nothing before it stays.
		const commaBefore = index >= firstAfterKept && before.trimEnd().endsWith(',');
		return commaBefore
			? {from: line.from + before.lastIndexOf(','), to}
			: {from, to: to + (/^ *, */.exec(after)?.[0].length ?? 0)};
	});
}
