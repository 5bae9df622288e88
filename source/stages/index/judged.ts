import {type JudgedContext, trustIn} from '../../judge/offers.ts';
import {hearRulings} from '../../judge/survey/survey.ts';
import type {Draft} from '../../kb/draft.ts';
import {quote} from '../../kb/finding.ts';
import {displayName} from '../../kb/kb.ts';
import type {Offer} from '../../pass/proposal.ts';

/** New hooks for the index lines that their notes contradict. The old hook's claim goes, so this counts as forgetting. */
export async function offerIndexLines(draft: Draft, context: JudgedContext): Promise<Offer[]> {
	const {examinations} = await hearRulings(draft, context);
	return examinations.flatMap((verdict): Offer[] => {
		const {note, staleLine} = verdict.value;
		if (!staleLine) return [];
		const {index, entry, proof, choice, reason} = staleLine;
		return [
			{
				trust: trustIn(verdict, 'forgetting', [note], context.judge),
				notes: [index, note],
				topic: 'stale hook',
				summary: `correct the line of ${displayName(draft.kb, note.origin)}`,
				reason,
				evidence: [quote(index, entry), quote(note, proof.claim)],
				choices: [choice],
				author: verdict.author,
			},
		];
	});
}
