// What the owner has decided about notes and sentences, under the keys of either format version.
import {factKeys, pairKey} from '../kb/decision-keys.ts';
import type {Decision, Decisions} from '../kb/decisions.ts';
import type {Note} from '../note/note.ts';
import {isAssertion, statementsOf, statementsWithDescription, termsOf} from './statements.ts';
import {forgetting} from './thresholds.ts';
import {factKeyV1, hashNoteV1} from './version-1-keys.ts';

export function isPairDismissed(notes: readonly Note[], decisions: Decisions): boolean {
	return !decisions.isEmpty && decisions.has('dismissed', pairKey(notes), pairKey(notes, hashNoteV1));
}

/** Hashes, so that the inbox can recognise a note's facts without dream keeping their text. */
export function forgottenFactsOf(note: Note): Decision[] {
	return statementsWithDescription(note, isAssertion)
		.filter(({tokens}) => termsOf(tokens).length >= forgetting.minTermsOfFact)
		.flatMap(({claim}) => factKeys(claim.text))
		.map(key => ({kind: 'forgotten', key}));
}

export function repeatsForgottenFact(note: Note, decisions: Decisions): boolean {
	if (decisions.isEmpty) return false;
	return statementsOf(note)
		.filter(isAssertion)
		.some(({claim}) => decisions.has('forgotten', ...factKeys(claim.text), factKeyV1(note, claim)));
}
