import {hashNoteV1, topicV1} from '../compare/version-1-keys.ts';
import {isKeyedByText, noteKey, proposalKey} from '../kb/decision-keys.ts';
import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import {changesBetween, type Plan} from './plan.ts';
import type {Proposal} from './proposal.ts';

/** Names a proposal for as long as its owner leaves its notes alone. */
export function memoryKey(proposal: Proposal, draft: Draft): string {
	return proposalKey(proposal.stage, proposal.topic, filesOf(proposal, draft));
}

function memoryKeyV1(proposal: Proposal, draft: Draft): string {
	const {stage, topic} = proposal;
	return proposalKey(stage, topicV1(stage, topic), filesOf(proposal, draft), hashNoteV1);
}

function filesOf({notes, meta}: Proposal, draft: Draft): Note[] {
	return meta.isKeyedByTopic ? [] : notes.flatMap(origin => draft.byOrigin(origin) ?? []);
}

/** A schedule must not redo what its owner undid or remove its notes some other way, nor a review tick again what they unticked. */
export function historyCeiling(proposal: Proposal, loaded: Draft): Trust {
	const {decisions} = loaded.kb;
	if (decisions.isEmpty) return 'safe';
	const keys = [memoryKey(proposal, loaded), memoryKeyV1(proposal, loaded)];
	if (decisions.has('declined', ...keys)) return 'optional';
	const isUndone = decisions.has('undone', ...keys) || removedBy(proposal, loaded).some(note => isHeld(note, loaded));
	return isUndone ? 'likely' : 'safe';
}

/** Keeps a note that an undo concerned from being removed unattended, for as long as it says the same. */
export function holdOn(note: Note): Decision {
	return {kind: 'undone', key: noteKey(note)};
}

/** Only the owner's edit ends a hold, so a held note that the plan rewords is held anew. */
export function holdsToRenew({before: loaded, after: result}: Plan): Decision[] {
	if (loaded.kb.decisions.isEmpty) return [];
	return changesBetween(loaded, result).flatMap(({before, after}) =>
		before && after && isHeld(before, loaded) && !isHeld(after, loaded) ? [holdOn(after)] : [],
	);
}

function isHeld(note: Note, {kb}: Draft): boolean {
	return isKeyedByText(note) && kb.decisions.has('undone', noteKey(note), noteKey(note, hashNoteV1));
}

/** A path that the proposal does not name is one that this pass has given to a note, which may be any of them. */
function removedBy({notes, choices: [{edits}]}: Proposal, loaded: Draft): Note[] {
	const paths = edits.filter(({kind}) => kind === 'delete').map(({path}) => path);
	const origins = paths.every(path => notes.includes(path)) ? paths : [...paths, ...notes];
	return origins.flatMap(origin => loaded.byOrigin(origin) ?? []);
}
