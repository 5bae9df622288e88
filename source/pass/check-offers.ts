import type {Draft} from '../kb/draft.ts';
import type {EntryFile} from '../kb/entries/entry-file.ts';
import type {Finding} from '../kb/finding.ts';
import {lowestTrust, type Trust} from '../kb/layouts.ts';
import {whyNeedsPerson} from '../kb/needs-person.ts';
import type {Note} from '../note/note.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {groupBy, sumBy, unique} from '../support/collections.ts';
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
	const disputed = mayTakeNotes ? (await compare(draft)).disputed : new Set<Note>();
	const circumstances = {draft, now, disputed, choiceCount: sumBy(offers, ({choices}) => choices.length)};
	const proposals: Proposal[] = [];
	const findings: Finding[] = [];
	for (const offer of offers) {
		const notes = unique(offer.notes.map(({origin}) => origin));
		const files = unique(offer.notes.map(({file}) => file));
		const checked = offer.choices.map(choice => ({choice, violation: whyForbidden(offer, choice, circumstances)}));
		const [first, ...others] = checked.flatMap(({choice, violation}) => (violation ? [] : [choice]));
		// An alternative that fails is only left out.
		const failure = (offer.contenders ? checked.find(({violation}) => violation) : checked[0])?.violation;
		if (failure) {
			const message = maskSecrets(`A ${stage} proposal was withheld, because ${failure}.`);
			findings.push({rule: 'withheld', severity: 'info', notes: files, message, evidence: []});
		}
		// What is wrong stays wrong, even though dream cannot mend it.
		if (!first && meta.severity === 'error' && meta.rule)
			findings.push({
				rule: meta.rule,
				severity: 'error',
				notes: files,
				message: `This must be done by hand: ${offer.summary}.`,
				evidence: [],
			});
		// Ticking takes the first choice, so another must not slip into its place.
		if (!first || (first !== offer.choices[0] && !offer.contenders)) continue;

		const {topic = '', moreChoices} = offer;
		const names = notes.map(origin => lastingNameOf(origin, loaded));
		// An entry knows its line on disk.
		const holders = new Set(offer.notes.flatMap(({entry}) => entry?.file ?? []));
		const evidence = (offer.evidence ?? []).flatMap(each =>
			holders.has(each.note) ? each : onDisk([each], draft, loaded),
		);
		const caution = whyNeedsPerson(draft, first.edits);
		const proposal: Proposal = {
			...offer,
			reason: caution ? `${offer.reason} ${caution}` : offer.reason,
			// An answer names a side, so it must not hold for the same notes in the other order.
			id: digest(stage, topic, ...(offer.contenders ? names : names.toSorted())),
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

/** An entry's line changes when one is added above it, and an answer must not pass to the entry that then stands there. */
function lastingNameOf(origin: string, loaded: Draft): string {
	const entryFile = loaded.entryFileOf(origin);
	return (entryFile && lastingNamesOf(entryFile).get(origin)) ?? origin;
}

const lastingNamesOf = memoize(({entries}: EntryFile) => {
	const copies = [...groupBy(entries(), ({text}) => text).values()];
	return new Map(
		copies.flatMap(all => all.map(({origin, file, text}, copy) => [origin, digest(file, text, `${copy}`)])),
	);
});

/** Entries are an agent's, in any layout, unless they lie in a vault. */
function layoutCeiling({edits}: Choice, draft: Draft): Trust {
	const {layout, surroundings} = draft.kb;
	if (surroundings.inVault && edits.some(({path}) => draft.entryFileOf(path))) return 'likely';
	return edits.some(({path}) => ownersNotes(draft).has(path)) ? layout.trust.rewrite : 'safe';
}

const ownersNotes = memoize((draft: Draft) => new Set(draft.noteFiles.map(({path}) => path)));
