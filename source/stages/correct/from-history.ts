import type {Correction} from '../../correction/correction.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Offer} from '../../pass/proposal.ts';
import type {PassContext, StageResult} from '../../pass/stage.ts';
import {groupBy, unique} from '../../support/collections.ts';
import {reviewCorrection} from './review.ts';

/**
 * Puts in the new path, line or status where git shows it. A file's edits are one proposal, because an edited line
 * counts as newly written, and a stale reference that was left on it would not be found again.
 */
export function proposeFromHistory(draft: Draft, {stale = [], today}: PassContext): StageResult {
	const correctable = stale.filter(({note, replacement}) => replacement && draft.byOrigin(note.origin) === note);
	const offers = [...groupBy(correctable, ({note}) => note)].flatMap(([note, own]): Offer[] => {
		const changes = own.map(({reference: {kind, text}, replacement}) =>
			kind === 'work' ? `${text} ${replacement}` : `${text} is ${replacement} now`,
		);
		const correction: Correction = {
			fact: unique(changes).join('; '),
			basis: 'stated',
			evidence: [],
			edits: own.map(({reference: {from, to}, replacement}) => ({
				note: note.origin,
				action: 'replace',
				quote: note.text.slice(from, to),
				range: {from, to},
				text: replacement,
			})),
			sources: own.map(({message}) => message),
		};
		const {offer} = reviewCorrection(draft, correction, today);
		// `check` has each reference as a finding, and `dream correct` has only the corrections that wait.
		return offer
			? [{...offer, reason: "The repository's history shows it.", meta: {rule: false, waitsFor: undefined}}]
			: [];
	});
	return {offers};
}
