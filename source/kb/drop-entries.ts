import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {lazy} from '../support/memoize.ts';
import {type IndexEntry, indexEntries} from './index-entries.ts';
import type {Change, TracedLink} from './moves.ts';

/**
 * Gives the entries that go from each index in turn. A removed note's line goes with it, unless it is the only line
 * that its merged successor would have, holds a value that the successor lacks, or names a heading that lives on.
 */
export function createEntryDropper({
	before,
	after,
	merged,
}: Change): (index: Note, links: readonly TracedLink[]) => IndexEntry[] {
	const originAt = (link: Link, index: Note): string => before.resolver.noteAt(link, index.path)?.origin ?? '';
	const listed = lazy(
		() => new Set(after.indexes.flatMap(index => indexEntries(index).map(({link}) => originAt(link, index)))),
	);
	return (index, links) => {
		const toSections = new Set(links.filter(({section}) => section).map(({link}) => link.to));
		const isListedAnyway = (link: Link): boolean =>
			link.form === 'mention' || after.removed.has(originAt(link, index)) || listed().has(originAt(link, index));
		return indexEntries(index).filter(({link, hook, hasChildren, otherLinks}) => {
			const origin = originAt(link, index);
			if (!after.removed.has(origin) || hasChildren || index.isLockedAt(link.from) || toSections.has(link.to))
				return false;
			const heir = merged.has(origin) ? after.survivorOf(origin) : undefined;
			if (heir && holdsLoneValue(hook, heir, index)) return false;
			if (!heir || listed().has(heir.origin)) return otherLinks.every(isListedAnyway);
			listed().add(heir.origin);
			return false;
		});
	};
}

/** A hook such as "door code 4471" may be the only record of its value. */
function holdsLoneValue(hook: string, successor: Note, index: Note): boolean {
	const values = hook.match(/`[^`]+`|[\w.-]*\d\w*/g) ?? [];
	return values.some(value => !successor.text.includes(value) && index.text.split(value).length <= 2);
}
