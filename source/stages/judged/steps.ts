// The stages with a model's proposals among their own. That code is loaded only in a run that has a judge.

import type {JudgedContext} from '../../judge/offers.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {Stage} from '../../pass/stage.ts';
import {compact} from '../compact/stage.ts';
import {conflict} from '../conflict/stage.ts';
import {inbox} from '../inbox/stage.ts';
import {merge} from '../merge/stage.ts';
import {refresh} from '../refresh/stage.ts';
import {split} from '../split/stage.ts';

type Offers = typeof import('./offers.ts');

type Step = (draft: Draft, context: JudgedContext) => Promise<readonly Offer[]>;

type Revision = (byRules: readonly Offer[], draft: Draft, context: JudgedContext) => Promise<readonly Offer[]>;

export const inboxSteps = [
	beside(inbox, ({offerLessons}) => offerLessons),
	beside(inbox, ({offerDrops}) => offerDrops),
	inbox,
];
export const mergeStep = revised(merge, ({withMerges}) => withMerges);
export const conflictStep = revised(conflict, ({withConflicts}) => withConflicts);
export const splitSteps = [split, beside(split, ({offerSplits}) => offerSplits)];
export const refreshStep = revised(refresh, ({withRefreshes}) => withRefreshes);
export const compactSteps = [
	revised(compact, ({sparingQuotes}) => sparingQuotes),
	beside(compact, ({offerShorter}) => offerShorter),
];
export const indexLineStep = beside(
	{name: 'index', purpose: 'correct the index lines that their notes contradict'},
	({offerIndexLines}) => offerIndexLines,
);

/** A step of its own under a stage's name. */
function beside({name, purpose}: Pick<Stage, 'name' | 'purpose'>, pick: (offers: Offers) => Step): Stage {
	return {
		name,
		purpose,
		async propose(draft, {judge, ...context}) {
			return {offers: judge ? await pick(await import('./offers.ts'))(draft, {...context, judge}) : []};
		},
	};
}

/** A stage whose offers are revised, where a model's and the rules' would overlap. */
function revised(stage: Stage, pick: (offers: Offers) => Revision): Stage {
	return {
		...stage,
		async propose(draft, context) {
			const {judge} = context;
			if (!judge) return stage.propose(draft, context);
			const offers = await import('./offers.ts');
			// What a model calls a conflict must be known before rules pick the notes that they change.
			await offers.hearRulings(draft, {...context, judge});
			const result = await stage.propose(draft, context);
			return {...result, offers: await pick(offers)(result.offers, draft, {...context, judge})};
		},
	};
}
