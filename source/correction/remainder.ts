// A correction that has waited may be made in part or in whole by now, or refused.

import {proposalKey} from '../kb/decision-keys.ts';
import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import {isMarkedSuperseded, retiredRangesOf} from '../note/retired.ts';
import {overlaps} from '../note/splice.ts';
import {keepValid} from '../pass/rejection.ts';
import {digest} from '../support/hash.ts';
import {oneLine} from '../support/text.ts';
import type {Correction, CorrectionEdit} from './correction.ts';
import {locateEdit, locateEvidence} from './locate.ts';

/** The correction with only the edits that are still to make. There is none if its evidence has gone. */
export function remainderOf(draft: Draft, correction: Correction): Correction | undefined {
	const evidence = keepValid(correction.evidence, ignore, quote => locateEvidence(draft, quote));
	const edits = keepValid(correction.edits, ignore, edit => (isMade(draft, edit) ? [] : edit)).flat();
	const isLeft = evidence.length === correction.evidence.length && (edits.length > 0 || correction.edits.length === 0);
	return isLeft ? {...correction, edits} : undefined;
}

/** Names a correction by its words, and so stays the same while other text moves. */
export function topicOf({fact, edits}: Correction): string {
	return digest(fact, ...edits.map(({action, quote, range, text}) => `${action} ${range?.from ?? quote} ${text}`));
}

export function refusalOf(correction: Correction): Decision {
	return {kind: 'declined', key: proposalKey('correct', topicOf(correction), [])};
}

export function isDeclined({kb}: Draft, correction: Correction): boolean {
	return kb.decisions.has('declined', refusalOf(correction).key);
}

function isMade(draft: Draft, edit: CorrectionEdit): boolean {
	const {note, action, text, ...span} = locateEdit(draft, edit);
	if (isMarkedSuperseded(note) || retiredRangesOf(note).some(retired => overlaps(retired, span))) return true;
	// New text that only adds to the old words still holds the quote.
	const [old, fresh] = [oneLine(note.text.slice(span.from, span.to)), oneLine(text)];
	return action === 'replace' && fresh.includes(old) && wordsOf(note.text).includes(wordsOf(fresh));
}

/** Wrapping, quotation marks and escapes depend on where a text stands. */
function wordsOf(text: string): string {
	return text.replace(/[\s>"'\\]+/g, '');
}

function ignore(): void {}
