import type {Link} from '../note/links.ts';
import type {Note} from '../note/note.ts';
import {groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import {sharedFolderOf} from './kb.ts';
import {outsideFiles} from './outside-links.ts';

/** A link that does not simply follow its note. */
export type FixedLink = {
	readonly file: Note;
	readonly link: Link;
	readonly target: Note;
	/** It is in a pinned note, so it may be retargeted unattended, and never unlinked. */
	readonly followsMoves: boolean;
};

/** The imports, and the links in text that dream may not change, or not unattended. By their target's path. */
export const fixedLinksOf = memoize((draft: Draft): ReadonlyMap<string, readonly FixedLink[]> => {
	const fixed: FixedLink[] = [];
	const add = (file: Note, link: Link, followsMoves: boolean): void => {
		const target = draft.resolver.noteAt(link, file.path);
		if (target?.role === 'note' && target !== file) fixed.push({file, link, target, followsMoves});
	};
	for (const {file, links} of outsideFiles(draft)) for (const link of links) add(file, link, false);
	for (const file of draft.files.values()) {
		if (file.role === 'state') continue;
		const isFixed = file.role === 'document' || file.unwritable !== undefined || isInTeamFolder(draft, file.path);
		for (const link of file.links) {
			if (isFixed || link.form === 'import' || file.isLockedAt(link.from)) add(file, link, false);
			else if (file.fields.pinned) add(file, link, true);
		}
	}
	return groupBy(fixed, ({target}) => target.path);
});

/** Whether a file is in the folder that the client syncs to colleagues. */
export function isInTeamFolder({kb}: Draft, path: string): boolean {
	const folder = sharedFolderOf(kb);
	return folder !== undefined && path.startsWith(folder);
}
