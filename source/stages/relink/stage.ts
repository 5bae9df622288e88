import type {Draft} from '../../kb/draft.ts';
import type {PassContext, Stage, StageResult} from '../../pass/stage.ts';
import {mendLinks} from './broken-links.ts';
import {findDeadImports, findMissingFiles, findMissingHeadings} from './dead-ends.ts';
import {findLinksLeftBehind} from './left-behind.ts';
import {linkOrphans} from './orphans.ts';
import {foldTags} from './tags.ts';

/** Links to moved and removed notes are not this stage's work: they follow as part of the move or removal. */
export const relink: Stage = {
	name: 'relink',
	purpose: 'repair links, link orphans and fold tag variants',
	meta: {section: 'relinked', rule: 'relink', severity: 'info'},
	steps: [proposeLinks],
};

async function proposeLinks(draft: Draft, context: PassContext): Promise<StageResult> {
	const mended = [...draft.noteFiles, ...draft.indexes].map(note => mendLinks(draft, note, context.today));
	const trust = draft.kb.layout.trust.tidyLinks;
	const tidied = trust ? [...(await linkOrphans(draft, context, trust)), ...foldTags(draft, context.today, trust)] : [];
	return {
		offers: [...mended.flatMap(({offers}) => offers), ...tidied],
		findings: [
			...mended.flatMap(({findings}) => findings),
			...findLinksLeftBehind(context.loaded, draft),
			...findDeadImports(context.loaded),
			...draft.indexes.flatMap(index => findMissingFiles(draft, index)),
			...[...draft.noteFiles, ...draft.indexes].flatMap(note => findMissingHeadings(draft, note)),
		],
	};
}
