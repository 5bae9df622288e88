import {fingerprintOf} from '../compare/fingerprint.ts';
import type {Draft} from '../kb/draft.ts';
import type {Trust} from '../kb/layouts.ts';
import {digest} from '../support/hash.ts';
import type {Proposal} from './proposal.ts';

/** Names a proposal for as long as its owner leaves its notes alone. */
export function memoryKey({stage, topic, notes}: Pick<Proposal, 'stage' | 'topic' | 'notes'>, draft: Draft): string {
	const files = notes.flatMap(origin => draft.byOrigin(origin) ?? []);
	return digest(
		stage,
		topic,
		...files.map(file => (file.role === 'note' || file.role === 'inbox' ? fingerprintOf(file) : file.path)).sort(),
	);
}

/** A schedule must not redo what its owner undid, nor a review tick again what they unticked. */
export function historyCeiling(proposal: Proposal, loaded: Draft): Trust {
	const {decisions} = loaded.kb;
	if (decisions.isEmpty) return 'safe';
	const key = memoryKey(proposal, loaded);
	if (decisions.has('declined', key)) return 'optional';
	return decisions.has('undone', key) ? 'likely' : 'safe';
}
