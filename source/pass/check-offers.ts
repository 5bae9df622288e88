import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {lowestTrust, type Trust} from '../kb/layouts.ts';
import {whyNeedsPerson} from '../kb/needs-person.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {unique} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {lazy, memoize} from '../support/memoize.ts';
import {notesTakenUnasked, whyForbidden} from './guards.ts';
import {onDisk} from './on-disk.ts';
import {historyCeiling} from './past-answers.ts';
import type {Choice, Offer, Proposal} from './proposal.ts';
import type {PassContext, Stage} from './stage.ts';

export type CheckedOffers = {readonly proposals: readonly Proposal[]; readonly findings: readonly Finding[]};

/** Turns a stage's offers into proposals: named, guarded, loss-checked, and trusted no more than the layout and history allow. */
export async function checkOffers(
	{name: stage, meta}: Stage,
	offers: readonly Offer[],
	draft: Draft,
	context: PassContext,
): Promise<CheckedOffers> {
	const {loaded, now, compare} = context;
	const mayTakeNotes = offers.some(
		offer => offer.moreChoices || offer.choices.some(choice => notesTakenUnasked(offer, choice, draft).length > 0),
	);
	const circumstances = {draft, now, disputed: mayTakeNotes ? (await compare(draft)).disputed : new Set<Note>()};
	const proposals: Proposal[] = [];
	const findings: Finding[] = [];
	for (const offer of offers) {
		const notes = unique(offer.notes.map(({origin}) => origin));
		const checked = offer.choices.map(choice => ({choice, violation: whyForbidden(offer, choice, circumstances)}));
		const [first, ...others] = checked.flatMap(({choice, violation}) => (violation ? [] : [choice]));
		// An alternative that fails is only left out.
		const failure = (offer.contenders ? checked.find(({violation}) => violation) : checked[0])?.violation;
		if (failure) {
			const message = maskSecrets(`A ${stage} proposal was withheld, because ${failure}.`);
			findings.push({rule: 'withheld', severity: 'info', notes, message, evidence: []});
		}
		// What is wrong stays wrong, even though dream cannot mend it.
		if (!first && meta.severity === 'error' && meta.rule)
			findings.push({
				rule: meta.rule,
				severity: 'error',
				notes,
				message: `This must be done by hand: ${offer.summary}.`,
				evidence: [],
			});
		// Ticking takes the first choice, so another must not slip into its place.
		if (!first || (first !== offer.choices[0] && !offer.contenders)) continue;

		const {topic = '', moreChoices} = offer;
		const evidence = onDisk(offer.evidence ?? [], draft, loaded);
		const caution = whyNeedsPerson(draft, first.edits);
		const proposal: Proposal = {
			...offer,
			reason: caution ? `${offer.reason} ${caution}` : offer.reason,
			// An answer names a side, so it must not hold for the same notes in the other order.
			id: digest(stage, topic, ...(offer.contenders ? notes : notes.toSorted())),
			stage,
			meta: {...meta, ...offer.meta},
			topic,
			notes,
			evidence,
			choices: [first, ...others],
			moreChoices:
				moreChoices && lazy(() => moreChoices().filter(choice => !whyForbidden(offer, choice, circumstances))),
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
