import {removeRanges} from '../note/claims.ts';
import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {applySplices, rangeAt, type Splice} from '../note/splice.ts';
import {lazy} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import {type IndexEntry, indexEntries} from './index-entries.ts';
import {retarget, unlink} from './write-links.ts';

/** The origins of the notes that moved, went or changed their name, and of those among them that were merged. */
export type Moves = {readonly affected: ReadonlySet<string>; readonly merged: ReadonlySet<string>};

type Removals = Pick<Moves, 'merged'> & {
	readonly before: Draft;
	readonly after: Draft;
	readonly listed: () => Set<string | undefined>;
};

/**
 * Makes the links in `after` follow the notes that moved, went or changed their name since `before`. This is part of
 * applying an edit rather than a proposal of its own, so no choice of proposals can leave a stale link.
 */
export function followLinks(before: Draft, after: Draft, {affected, merged}: Moves): Draft {
	if (affected.size === 0) return after;
	const listed = lazy(
		() =>
			new Set(
				after.indexes.flatMap(index =>
					indexEntries(index).map(({link}) => before.resolver.noteAt(link, index.path)?.origin),
				),
			),
	);
	const files = new Map(after.files);
	const relinked = new Set(after.relinked);
	for (const note of after.files.values()) {
		if ((note.role !== 'note' && note.role !== 'index') || note.unwritable) continue;
		const targets = new Map<Link, Note>();
		for (const link of note.links) {
			const target = before.resolver.noteAt(link, note.path);
			if (target && affected.has(target.origin) && !note.isLockedAt(link.from)) targets.set(link, target);
		}
		if (targets.size === 0) continue;

		const dropped = note.role === 'index' ? entriesToDrop(note, {before, after, merged, listed}) : [];
		const splices = [...targets].flatMap(([link, target]) =>
			rangeAt(dropped, link.from) ? [] : follow(after, note, link, target),
		);
		const text = applySplices(note.text, [...removeRanges(note.text, dropped), ...splices]);
		if (text === note.text) continue;
		files.set(note.path, note.with({text}));
		if (note.role === 'note') relinked.add(note.origin);
	}
	return after.with({files, relinked});
}

function follow(after: Draft, note: Note, link: Link, target: Note): Splice[] {
	const survivor = after.survivorOf(target.origin);
	const nowPointsAtItself = survivor?.origin === note.origin && target.origin !== note.origin;
	if (!survivor || nowPointsAtItself) return note.fields.pinned ? [] : unlink(link);
	const stillReaches = survivor.path === target.path && after.resolver.noteAt(link, note.path) === survivor;
	return stillReaches ? [] : [retarget(after, note, link, survivor)];
}

/** A removed note's line goes with it, unless it is the only line that its merged successor would have. */
function entriesToDrop(index: Note, {before, after, merged, listed}: Removals): IndexEntry[] {
	const originAt = (link: Link): string => before.resolver.noteAt(link, index.path)?.origin ?? '';
	const isListedAnyway = (link: Link): boolean =>
		link.form === 'mention' || after.removed.has(originAt(link)) || listed().has(originAt(link));
	return indexEntries(index).filter(({link, hasChildren, otherLinks}) => {
		if (!after.removed.has(originAt(link)) || hasChildren || index.isLockedAt(link.from)) return false;
		const heir = merged.has(originAt(link)) ? after.survivorOf(originAt(link)) : undefined;
		if (!heir || listed().has(heir.origin)) return otherLinks.every(isListedAnyway);
		listed().add(heir.origin);
		return false;
	});
}
