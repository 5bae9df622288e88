import {foldName, stemOf} from '../support/file-names.ts';
import type {Draft} from './draft.ts';
import type {Edit} from './edits.ts';
import {type FixedLink, fixedLinksOf, isInTeamFolder} from './fixed-links.ts';
import {sharedFolderOf} from './kb.ts';
import {losesName} from './moves.ts';

/** Why some edits are never made unattended, as a sentence for the owner, or nothing if they may be. */
export function whyNeedsPerson(draft: Draft, edits: readonly Edit[]): string | undefined {
	if (draft.kb.surroundings.client === 'codex') return 'Codex takes any change to its memory for your wish.';
	if (edits.some(edit => isInTeamFolder(draft, edit.path) || (edit.kind === 'move' && isInTeamFolder(draft, edit.to))))
		return `${sharedFolderOf(draft.kb)} is shared with your colleagues.`;
	for (const edit of edits) {
		const fixed = findLinkAtRisk(draft, edit);
		if (fixed) return `${fixed.file.origin} ${fixed.link.form === 'import' ? 'imports' : 'links to'} ${edit.path}.`;
	}
	return undefined;
}

function findLinkAtRisk(draft: Draft, edit: Edit): FixedLink | undefined {
	const note = draft.files.get(edit.path);
	if (note?.role !== 'note' || edit.kind === 'create') return undefined;
	const hasNoSuccessor = edit.kind === 'delete' && edit.successor === undefined;
	const links = (fixedLinksOf(draft).get(note.path) ?? []).filter(({followsMoves}) => hasNoSuccessor || !followsMoves);
	if (edit.kind !== 'splice') return links[0];
	// A note that stays in its place can still lose the `name`, title or alias that a link calls it by.
	const byOtherName = links.find(
		({link}) => foldName(stemOf(draft.resolver.withWholeName(link).target)) !== foldName(note.stem),
	);
	return byOtherName && losesName(note, note.edited(edit.splices)) ? byOtherName : undefined;
}
