import type {Correction} from '../../correction/correction.ts';
import {type Propose, type Stage, withJudge} from '../../pass/stage.ts';
import {addFact} from './add-fact.ts';
import {proposeFromHistory} from './from-history.ts';
import {reviewItem} from './review.ts';

/** The corrections of one batch must not overlap. Each batch sees what those before it did. */
export type Batches = readonly (readonly Correction[])[];

/** A line that more corrections than this want to change has the rest of them in the next run. */
const turns = [0, 1, 2];

/** What git shows, the audit, and the corrections that wait from it and from agents in a chat. */
export const correct: Stage = {
	name: 'correct',
	purpose: 'put a changed fact right wherever it stands',
	meta: {
		section: 'other',
		rule: 'correction',
		severity: 'warning',
		waitsFor: 'dream correct',
		isKeyedByTopic: true,
		aside: {name: 'doubtful corrections', key: 'd'},
	},
	runsOnce: true,
	steps: [
		proposeFromHistory,
		...turns.map(turn =>
			withJudge(async () => {
				const {proposeWaiting} = await import('./judged.ts');
				return {propose: (draft, context) => proposeWaiting(draft, context, turn)};
			}),
		),
	],
};

/** The same stage as `dream correct` runs it, alone. `addedFact` is a sentence of the owner's to make a note of. */
export function correctStage(batches: Batches, addedFact?: string): Stage {
	return {...correct, steps: [...batches.map(stepFor), ...(addedFact === undefined ? [] : addFact(addedFact))]};
}

function stepFor(batch: readonly Correction[]): Propose {
	return (draft, {today}) => {
		const reviewed = batch.map(correction => reviewItem(draft, {correction}, today));
		return {
			offers: reviewed.flatMap(({offer}) => offer ?? []),
			findings: reviewed.flatMap(({finding}) => finding ?? []),
		};
	};
}
