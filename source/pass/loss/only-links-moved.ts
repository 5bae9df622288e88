import type {Draft} from '../../kb/draft.ts';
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
		return [...lostAroundLinks(note, result?.text ?? '', isEntryOfRemoved), ...checkProtection(transition)];
	});
}

/** Walks both texts once: each stretch between links must come next in the result. */
function lostAroundLinks(note: Note, result: string, mayGo: (links: Note['links']) => boolean): Violation[] {
	const byBlock = groupBy(note.links, link => rangeAt(note.blocks, link.from));
	const holes = [...byBlock].flatMap(([block, links]): Range[] => (block && mayGo(links) ? [block] : links));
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
