import {trustIn} from '../../judge/offers.ts';
import {askSurvey} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {displayName} from '../../kb/kb.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {JudgedContext, StageResult} from '../../pass/stage.ts';

/** New hooks for the index lines that their notes contradict. The old hook's claim goes, so this counts as forgetting. */
export async function propose(draft: Draft, context: JudgedContext): Promise<StageResult> {
	const {noteAnswers} = await askSurvey(draft, context);
	return {
		offers: noteAnswers.flatMap((checked): Offer[] => {
			const {note, staleLine} = checked.value;
			if (!staleLine) return [];
			const {index, entry, proof, choice, reason} = staleLine;
			return [
				{
					trust: trustIn(checked, 'forgetting', [note], context.judge),
					notes: [index, note],
					topic: 'stale hook',
					meta: {rule: false},
					summary: `correct the line of ${displayName(draft.kb, note.origin)}`,
					reason,
					evidence: [quote(index, entry), quote(note, proof.claim)],
					choices: [choice],
					author: checked.author,
				},
			];
		}),
	};
}
