import type {Draft} from '../../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../../kb/finding.ts';
import type {Note} from '../../note/note.ts';

/** Links that could not follow a note that this run moves or removes, because dream may not change their text. */
export function findLinksLeftBehind(loaded: Draft, draft: Draft): Finding[] {
	if (draft === loaded) return [];
	const isFixed = (note: Note): boolean =>
		note.unwritable !== undefined || note.fields.pinned || note.locked.length > 0;
	return [...loaded.bystanders, ...[...loaded.notes, ...loaded.indexes].filter(isFixed)].flatMap(note =>
		note.links.flatMap(link => {
			const target = loaded.resolver.noteAt(link, note.path);
			const survivor = target && draft.survivorOf(target.origin);
			const isStillThere = draft.byOrigin(note.origin)?.links.some(other => other.target === link.target);
			if (!target || survivor?.path === target.path || !isStillThere) return [];
			const fate = survivor ? `becomes ${survivor.path}` : 'is removed';
			return quotedFinding(
				'link-left-behind',
				'warning',
				[quote(note, link)],
				`It names ${target.path}, which ${fate}. dream may not change this text.`,
			);
		}),
	);
}
