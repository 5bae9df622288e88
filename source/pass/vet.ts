import {fingerprintOf} from '../compare/fingerprint.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {lowestTrust, type Trust} from '../kb/layouts.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import {checkChoice} from './loss/loss-check.ts';
import {describeViolation} from './loss/transition.ts';
import {onDisk} from './on-disk.ts';
import type {Choice, Offer, Proposal} from './proposal.ts';
import type {PassContext} from './stage.ts';

export type Vetted = {readonly proposals: readonly Proposal[]; readonly findings: readonly Finding[]};

/** Turns a stage's offers into proposals: named, loss-checked, and trusted no more than the layout and history allow. */
export function vetOffers(stage: string, offers: readonly Offer[], draft: Draft, {loaded, now}: PassContext): Vetted {
	const proposals: Proposal[] = [];
	const findings: Finding[] = [];
	for (const offer of offers) {
		const notes = unique(offer.notes.map(({origin}) => origin));
		const checked = offer.choices.map(choice => ({choice, violation: checkChoice(draft, choice, now).violations[0]}));
		const [first, ...others] = checked.flatMap(({choice, violation}) => (violation ? [] : [choice]));
		const failure = checked.find(({violation}) => violation)?.violation;
		if (failure) {
			const message = maskSecrets(`A ${stage} proposal was withheld, because ${describeViolation(failure)}.`);
			findings.push({rule: 'withheld', severity: 'info', notes, message, evidence: []});
		}
		// Ticking takes the first choice, so another must not slip into its place.
		if (!first || (first !== offer.choices[0] && !offer.contenders)) continue;

		const {topic = ''} = offer;
		const evidence = onDisk(offer.evidence ?? [], draft, loaded);
		const proposal: Proposal = {
			...offer,
			id: digest(stage, topic, ...notes.toSorted()),
			stage,
			topic,
			notes,
			evidence,
			choices: [first, ...others],
		};
		proposals.push({
			...proposal,
			trust: lowestTrust(offer.trust, layoutCeiling(first, draft), historyCeiling(proposal, loaded)),
		});
	}
	return {proposals, findings};
}

/** Names a proposal for as long as its owner leaves its notes alone. */
export function memoryKey({stage, topic, notes}: Pick<Proposal, 'stage' | 'topic' | 'notes'>, draft: Draft): string {
	const files = notes.flatMap(origin => draft.byOrigin(origin) ?? []);
	return digest(
		stage,
		topic,
		...files.map(file => (file.role === 'note' || file.role === 'inbox' ? fingerprintOf(file) : file.path)).sort(),
	);
}

function layoutCeiling({edits}: Choice, draft: Draft): Trust {
	return edits.some(({path}) => ownersNotes(draft).has(path)) ? draft.kb.layout.trust.rewrite : 'safe';
}

const ownersNotes = memoize((draft: Draft) => new Set(draft.notes.map(({path}) => path)));

/** A schedule must not redo what its owner undid, nor a review tick again what they unticked. */
function historyCeiling(proposal: Proposal, loaded: Draft): Trust {
	const {decisions} = loaded.kb;
	if (decisions.isEmpty) return 'safe';
	const key = memoryKey(proposal, loaded);
	if (decisions.has('declined', key)) return 'optional';
	return decisions.has('undone', key) ? 'likely' : 'safe';
}
