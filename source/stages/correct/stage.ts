import type {Correction} from '../../correction/correction.ts';
import type {Propose, Stage} from '../../pass/stage.ts';
import {addFact} from './add-fact.ts';
import {reviewCorrection} from './review.ts';

/** The corrections of one batch must not overlap. Each batch sees what those before it did. */
export type Batches = readonly (readonly Correction[])[];

/** The only stage of `dream correct`. `addedFact` is a sentence of the owner's to make a note of. */
export function correctStage(batches: Batches, addedFact?: string): Stage {
	return {
		name: 'correct',
		purpose: 'put a changed fact right wherever it stands',
		meta: {section: 'other', rule: 'correction', severity: 'warning', quotesEvidence: true},
		runsOnce: true,
		steps: [...batches.map(stepFor), ...(addedFact === undefined ? [] : addFact(addedFact))],
	};
}

function stepFor(batch: readonly Correction[]): Propose {
	return (draft, {today}) => {
		const reviewed = batch.map(correction => reviewCorrection(draft, correction, today));
		return {
			offers: reviewed.flatMap(({offer}) => offer ?? []),
			findings: reviewed.flatMap(({finding}) => finding ?? []),
		};
	};
}
