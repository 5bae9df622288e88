import type {Draft} from '../kb/draft.ts';
import {applyEdits} from '../kb/edits.ts';
import {DreamError} from '../support/errors.ts';
import type {ClaimFates} from './loss/claims-kept.ts';
import {checkApplied} from './loss/loss-check.ts';
import {describeViolation} from './loss/transition.ts';
import type {Choice} from './proposal.ts';

export type Outcome = Omit<ClaimFates, 'violations'> & {readonly draft: Draft};

/** The draft after some choices. A result that fails the loss check stops the run. */
export function takeChoices(draft: Draft, choices: readonly Choice[], now: number): Outcome {
	if (choices.length === 0) return {draft, covered: 0, removed: 0};
	const applied = applyEdits(
		draft,
		choices.flatMap(({edits}) => edits),
		now,
	);
	const {
		covered,
		removed,
		violations: [violation],
	} = checkApplied(draft, applied, choices);
	if (violation) {
		throw new DreamError(`The loss check stopped the run: ${describeViolation(violation)}`, {
			hint: 'Nothing was changed. This is a bug in dream; pin that note or use --skip to go round it.',
		});
	}

	const remembers = choices.flatMap(choice => choice.remembers ?? []);
	if (remembers.length === 0) return {draft: applied.draft, covered, removed};
	const kb = {...draft.kb, decisions: draft.kb.decisions.with(remembers)};
	return {draft: applied.draft.with({kb}), covered, removed};
}
