import type {Draft} from '../../kb/draft.ts';
import {readOwnHeadingLinks} from '../../note/links.ts';
import type {Note} from '../../note/note.ts';
import {type Range, rangeAt} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {oneLine} from '../../support/text.ts';
import {checkProtection} from './protection-intact.ts';
import type {Violation} from './transition.ts';

/** Following links changes nothing but links, and drops no line but the index entry of a removed note. */
export function checkFollowedLinks(start: Draft, edited: Draft, followed: Draft): Violation[] {
	if (edited === followed) return [];
	return [...edited.files.values()].flatMap(note => {
		const result = followed.files.get(note.path);
		if (result === note) return [];
		const isEntryOfRemoved = (lineLinks: Note['links']): boolean =>
			note.role === 'index' &&
			lineLinks.some(link => followed.removed.has(start.resolver.noteAt(link, note.path)?.origin ?? ''));
		const transition = {
			before: [note],
			after: result ? [result] : [],
			named: new Set<string>(),
			sources: [],
			unpinned: new Set([note.origin]),
		};
		const links = [
			...note.links.map(link => start.resolver.withWholeName(link)),
			...(start.byOrigin(note.origin) ? [] : readOwnHeadingLinks(note.text, note.blocks)),
		];
		const byBlock = groupBy(links, link => rangeAt(note.blocks, link.from));
		const holes = [
			...[...byBlock].flatMap(([block, own]): Range[] => (block && isEntryOfRemoved(own) ? [block] : own)),
			...listMarkupOf(note),
		];
		return [...lostAround(holes, note, result?.text ?? ''), ...checkProtection(transition)];
	});
}

/** A link in a frontmatter list may go with its quotes and comma, and the key with a list that holds nothing but links. */
function listMarkupOf({text, frontmatter, links}: Note): Range[] {
	const byEntry = groupBy(links, link => rangeAt(frontmatter?.entries ?? [], link.from));
	return [...byEntry].flatMap(([entry, own]) => {
		if (!entry) return [];
		const gaps = [...own, {from: entry.to}].map(({from}, index) => ({
			from: own[index - 1]?.to ?? entry.valueRange.from,
			to: from,
		}));
		if (gaps.every(({from, to}) => /^[\s,"'[\]-]*$/.test(text.slice(from, to)))) return [entry];
		return [...text.slice(entry.valueRange.from, entry.to).matchAll(/[,"']|\s- /g)].map(({0: mark, index}) => ({
			from: entry.valueRange.from + index,
			to: entry.valueRange.from + index + mark.length,
		}));
	});
}

/** Walks both texts once: each stretch between holes must come next in the result. */
function lostAround(holes: readonly Range[], note: Note, result: string): Violation[] {
	let [read, found] = [0, 0];
	for (const hole of [...holes, {from: note.text.length, to: note.text.length}].sort((a, b) => a.from - b.from)) {
		const stretch = note.text.slice(read, Math.max(read, hole.from)).trim();
		found = result.indexOf(stretch, found);
		if (found === -1) return [{kind: 'lost', note: note.origin, text: oneLine(stretch).slice(0, 200)}];
		found += stretch.length;
		read = Math.max(read, hole.to);
	}
	return [];
}
