import {unique} from '../support/collections.ts';
import type {Action, Correction} from './correction.ts';
import type {Passage} from './passages.ts';

/** A correction of one passage, which the owner may make in another way. */
export type Suggestion = {readonly passage: Passage; readonly correction: Correction};

/** The same suggestion, with another way to correct its passage. */
export function withAction({passage, correction}: Suggestion, action: Action, text?: string): Suggestion {
	return {passage, correction: {...correction, edits: [{note: passage.note.origin, range: passage, action, text}]}};
}

/** Text that the owner types is their own words. */
export function withTypedText(suggestion: Suggestion, text: string): Suggestion {
	const {passage, correction} = withAction(suggestion, 'replace', text);
	return {passage, correction: {...correction, said: `${correction.fact}\n${text}`}};
}

/** Corrections of single passages, as the one correction that they are. */
export function joinCorrections([first, ...others]: readonly Correction[]): Correction[] {
	if (!first) return [];
	const all = [first, ...others];
	return [
		{
			...first,
			basis: 'stated',
			edits: all.flatMap(({edits}) => edits),
			sources: all.flatMap(({sources = []}) => sources),
			said: unique(all.map(({said}) => said)).join('\n'),
		},
	];
}
