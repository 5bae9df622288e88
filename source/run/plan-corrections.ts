import type {Correction} from '../correction/correction.ts';
import {holdsFact} from '../correction/from-sentence.ts';
import {findOldValues} from '../correction/old-values.ts';
import {refusalOf} from '../correction/remainder.ts';
import {joinCorrections} from '../correction/suggestion.ts';
import type {Draft} from '../kb/draft.ts';
import {type BudgetUse, budgetUsesOf, describeUse} from '../kb/entries/budget.ts';
import {takeTicked} from '../pass/answers.ts';
import type {Plan} from '../pass/plan.ts';
import {Planner} from '../pass/planner.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {type Item, reviewItem} from '../stages/correct/review.ts';
import {type Batches, correctStage} from '../stages/correct/stage.ts';
import {unique} from '../support/collections.ts';
import {shorten} from '../support/text.ts';
import {contextFor} from './open-pass.ts';

/** A plan of corrections, and what the owner should know beside it: what was rejected, and where an old value still stands. */
export type Outcome = {readonly plan: Plan; readonly remarks: readonly string[]};

const maxPlacesNamed = 5;

/** Offers every item, and takes those that start ticked. */
export function planOffered(loaded: Draft, items: readonly Item[]): Promise<Plan> {
	const {ofPassages, whole} = sortItems(items);
	const batches = [ofPassages, ...whole.map(each => [each])];
	return plannerOf(loaded, batches).plan({decide: takeTicked});
}

/** Takes the ticked items, and adds a note for `addedFact`. */
export async function planChosen(loaded: Draft, items: readonly Item[], addedFact?: string): Promise<Outcome> {
	const chosen = items.filter(({isTicked}) => isTicked);
	const {ofPassages, whole} = sortItems(chosen);
	// The passages of one sentence were all found in the KB as it is, so they are changed together, and first.
	const batches = [...joinCorrections(ofPassages), ...whole].map(each => [each]);
	const planner = plannerOf(loaded, batches, addedFact);
	const refusals = items.flatMap(({correction, isTicked}) =>
		!isTicked && correction.author && reviewItem(loaded, {correction}, planner.context.today).offer?.trust === 'likely'
			? refusalOf(correction)
			: [],
	);
	const plan = await planner.plan({decide: () => true, dismissals: refusals});

	const edits = chosen.flatMap(item =>
		reviewItem(loaded, item, planner.context.today).edits.map(edit => ({...edit, fact: item.correction.fact})),
	);
	const stillStanding = [...findOldValues(plan.after, edits)].map(([value, evidence]) => {
		const places = unique(evidence.map(({note, line}) => `${note}:${line}`));
		const more = places.length > maxPlacesNamed ? ` and ${places.length - maxPlacesNamed} more` : '';
		return `"${shorten(maskSecrets(value), 60)}" still stands in ${places.slice(0, maxPlacesNamed).join(', ')}${more}.`;
	});
	const rejections = plan.findings.filter(finding => !loaded.kb.findings.includes(finding)).map(({message}) => message);
	return {plan, remarks: [...rejections, ...stillStanding, ...describeBudgetsExceeded(plan)]};
}

/** The owner's fact is written even so, since a note beside the file might never be read. */
function describeBudgetsExceeded({before, after}: Plan): string[] {
	const overIn = (draft: Draft): BudgetUse[] => budgetUsesOf(draft).filter(({share}) => share > 1);
	const wereOver = new Set(overIn(before).map(({file}) => file.origin));
	return overIn(after)
		.filter(({file}) => !wereOver.has(file.origin))
		.map(use => `${use.file.path} is now longer than ${use.client} takes: ${describeUse(use)}.`);
}

/** Whether there is a sentence of the owner's that no note holds, even after the corrections. A repository takes no new note. */
export function lacksFact({plan}: Outcome, sentence: string | undefined): boolean {
	return sentence !== undefined && !plan.after.kb.isRepository && !holdsFact(plan.after, sentence);
}

/** Each correction by itself, as the KB is now. None is taken. */
export async function offersOf(loaded: Draft, corrections: readonly Correction[]): Promise<Plan> {
	return plannerOf(loaded, [corrections]).plan({decide: () => false});
}

function sortItems(items: readonly Item[]): {ofPassages: Correction[]; whole: Correction[]} {
	return {
		ofPassages: items.flatMap(({passage, correction}) => (passage ? correction : [])),
		whole: items.flatMap(({passage, correction}) => (passage ? [] : correction)),
	};
}

function plannerOf(loaded: Draft, batches: Batches, addedFact?: string): Planner {
	return new Planner([correctStage(batches, addedFact)], contextFor(loaded, {offline: true}));
}
