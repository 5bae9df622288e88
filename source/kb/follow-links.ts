import {posix} from 'node:path';
import {foldHeading, hasAnchor} from '../note/anchors.ts';
import {removeRanges} from '../note/claims.ts';
import {isUrl, type Link} from '../note/link.ts';
import {readOwnHeadingLinks} from '../note/links.ts';
import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {applySplices, rangeAt, type Splice} from '../note/splice.ts';
import {groupBy} from '../support/collections.ts';
import type {Draft} from './draft.ts';
import {createEntryDropper} from './drop-entries.ts';
import {dropListItems} from './drop-list-items.ts';
import type {Change, Moves, TracedLink} from './moves.ts';
import {outsideOf} from './outside.ts';
import {retarget, retargetToPath, unlink} from './write-links.ts';

/**
 * Makes the links in `after` follow the notes that moved, went or lost a name since `before`. This is part of
 * applying an edit rather than a proposal of its own, so no choice of proposals can leave a stale link.
 */
export function followLinks(before: Draft, after: Draft, moves: Moves): Draft {
	if (moves.affected.size + moves.writtenIn.size === 0) return after;
	const change = {before, after, ...moves};
	const entriesToDrop = createEntryDropper(change);
	const absorbedBy = groupBy(
		[...moves.merged].flatMap(origin => before.byOrigin(origin) ?? []),
		({origin}) => after.survivorOf(origin)?.origin,
	);
	const files = new Map(after.files);
	const relinked = new Set(after.relinked);
	for (const note of after.files.values()) {
		if (note.role === 'state' || note.unwritable) continue;
		const absorbed = absorbedBy.get(note.origin) ?? [];
		const links = traceLinks(change, note, absorbed);
		if (links.length === 0) continue;

		const dropped = note.role === 'index' ? entriesToDrop(note, links) : dropListItems(change, note, links);
		const splices = links.flatMap(each => (rangeAt(dropped, each.link.from) ? [] : follow(change, note, each)));
		const text = applySplices(note.text, [...removeRanges(note.text, dropped), ...splices]);
		if (text === note.text) continue;
		files.set(note.path, note.with({text}));
		if (note.role !== 'index') relinked.add(note.origin);
	}
	return after.with({files, relinked});
}

/** The links of a note that may have to change: their target has moved, or they have themselves. */
function traceLinks(change: Change, note: Note, absorbed: readonly Note[]): TracedLink[] {
	const {before, after, affected} = change;
	const sourceOf = createSourceFinder(before.byOrigin(note.origin) ?? note, note, absorbed);
	const followed = note.links.flatMap((written): TracedLink | [] => {
		const inboxFile = change.writtenIn.get(note.path);
		// An item's link may as well have been written for the folder that it was bound for.
		const source = inboxFile && reachesFile(before, written, inboxFile) ? inboxFile : sourceOf(written);
		const target = before.resolver.noteAt(written, source);
		const hasMoved =
			folderOf(source) !== folderOf(note.path) || (target?.origin === note.origin && absorbed.length > 0);
		if (note.isLockedAt(written.from) || !(hasMoved || (target && affected.has(target.origin)))) return [];
		const link = before.resolver.withWholeName(written);
		const section = target && sectionOf(change, target.origin, link.part);
		return {link, source, target, section, survivor: section ?? (target && after.survivorOf(target.origin))};
	});
	return [...followed, ...traceOwnHeadingLinks(change, note)];
}

function reachesFile({kb, files}: Draft, link: Link, source: string): boolean {
	const path = posix.join(folderOf(source), link.target);
	return isUrl(link) && (files.has(path) || kb.otherPaths.has(path) || outsideOf(kb).has(path));
}

/** Gives the path of the file in which a link was written, which for a merged note may be one that it absorbed. */
function createSourceFinder(old: Note, note: Note, absorbed: readonly Note[]): (link: Link) => string {
	if (absorbed.length === 0) return () => old.path;
	const sources = new Map(
		[...absorbed, old].flatMap(({links, text, path}) => links.map(({from, to}) => [text.slice(from, to), path])),
	);
	return ({from, to}) => sources.get(note.text.slice(from, to)) ?? old.path;
}

/** After a split, `[[#Rollback]]` may stand in one new note and its heading in another. */
function traceOwnHeadingLinks(change: Change, note: Note): TracedLink[] {
	const split = change.partOf.get(note.path);
	if (split === undefined) return [];
	return readOwnHeadingLinks(note.text, note.blocks).flatMap(link => {
		const section = hasAnchor(note, link.part ?? '') ? undefined : sectionOf(change, split, link.part);
		const target = change.before.byOrigin(split);
		return section ? {link, source: note.path, target, section, survivor: section} : [];
	});
}

/** The new note that holds a part of one that was split. */
function sectionOf({after, sections}: Change, origin: string, part: string | undefined): Note | undefined {
	if (!part) return undefined;
	const paths = [...(sections.get(origin) ?? [])];
	const named = paths.find(([heading]) => foldHeading(heading) === foldHeading(part.split('#', 1)[0] ?? ''));
	const notes = (named ? [named] : paths).flatMap(([, path]) => after.files.get(path) ?? []);
	return named ? notes[0] : notes.find(note => hasAnchor(note, part));
}

function follow({after}: Change, note: Note, {link, source, target, survivor}: TracedLink): Splice[] {
	if (!target) return keepPath(after, note, link, source);
	const nowPointsAtItself = survivor?.origin === note.origin && target.origin !== note.origin && !link.part;
	if (!survivor || (nowPointsAtItself && unlink(link).length > 0)) return note.fields.pinned ? [] : unlink(link);
	// A client reads a path from the link's own folder, and knows none of the looser ways to a note.
	const hasStayed = survivor.path === target.path && (!isUrl(link) || folderOf(source) === folderOf(note.path));
	return hasStayed && after.resolver.noteAt(link, note.path) === survivor
		? []
		: [retarget(after, note, link, survivor)];
}

/** A path to an image or to a file outside the KB, in text that has moved to another folder. */
function keepPath({kb}: Draft, note: Note, link: Link, source: string): Splice[] {
	if ((!isUrl(link) && link.form !== 'import') || /^~?\//.test(link.target)) return [];
	const path = posix.join(folderOf(source), link.target);
	return kb.otherPaths.has(path) || outsideOf(kb).has(path) ? [retargetToPath(note, link, path)] : [];
}
