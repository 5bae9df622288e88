import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {lowestTrust, type Trust} from '../kb/layouts.ts';
import {whyNeedsPerson} from '../kb/needs-person.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import {checkChoice} from './loss/loss-check.ts';
import {describeViolation} from './loss/transition.ts';
import {onDisk} from './on-disk.ts';
import {historyCeiling} from './past-answers.ts';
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
		const caution = whyNeedsPerson(draft, first.edits);
		const proposal: Proposal = {
			...offer,
			reason: caution ? `${offer.reason} ${caution}` : offer.reason,
			id: digest(stage, topic, ...notes.toSorted()),
			stage,
			topic,
			notes,
			evidence,
			choices: [first, ...others],
		};
		proposals.push({
			...proposal,
			trust: lowestTrust(
				offer.trust,
				caution ? 'likely' : 'safe',
				layoutCeiling(first, draft),
				historyCeiling(proposal, loaded),
			),
		});
	}
	return {proposals, findings};
}

function layoutCeiling({edits}: Choice, draft: Draft): Trust {
	return edits.some(({path}) => ownersNotes(draft).has(path)) ? draft.kb.layout.trust.rewrite : 'safe';
}

const ownersNotes = memoize((draft: Draft) => new Set(draft.notes.map(({path}) => path)));
