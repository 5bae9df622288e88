import type {Draft} from '../../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import {type FixedLink, fixedLinksOf} from '../../kb/fixed-links.ts';
import {losesName} from '../../kb/moves.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';

/** Links that could not follow a note that this run moves or removes, because dream may not change their text. */
export function findLinksLeftBehind(loaded: Draft, draft: Draft): Finding[] {
	return loaded.noteFiles.flatMap(target => {
		const kept = draft.byOrigin(target.origin);
		if (kept === target || !losesName(target, kept)) return [];
		const survivor = draft.survivorOf(target.origin);
		const isLeftBehind = ({file, link}: FixedLink): boolean => {
			const now = loaded.files.has(file.path) ? draft.byOrigin(file.origin) : file;
			if (!now || !targetsIn(now).has(link.target)) return false;
			return survivor?.path !== target.path || draft.resolver.noteAt(link, now.path) !== survivor;
		};
		const message = `It names ${target.path}, which ${describeFate(target, survivor)}. dream may not change this text.`;
		return (fixedLinksOf(loaded).get(target.path) ?? [])
			.filter(isLeftBehind)
			.map(({file, link}) => quotedFinding('link-left-behind', 'warning', [quote(file, link)], message));
	});
}

const targetsIn = memoize((file: Note) => new Set(file.links.map(({target}) => target)));

function describeFate(target: Note, survivor: Note | undefined): string {
	if (!survivor) return 'is removed';
	return survivor.path === target.path ? 'no longer has that name' : `becomes ${survivor.path}`;
}
