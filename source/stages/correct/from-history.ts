import type {Correction} from '../../correction/correction.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import {lineStart, nextLineStart} from '../../note/splice.ts';
import type {PassContext, StageResult} from '../../pass/stage.ts';
import {lineOf} from '../../repository/line-dates.ts';
import type {StaleReference} from '../../repository/stale-references.ts';
import {groupBy, unique} from '../../support/collections.ts';
import {reviewCorrection} from './review.ts';

export function proposeFromHistory(draft: Draft, {stale = [], today}: PassContext): StageResult {
	const offers = correctionsFromHistory(draft, stale).flatMap(each => reviewCorrection(draft, each, today).offer ?? []);
	// `check` has each reference as a finding.
	return {offers: offers.map(offer => ({...offer, meta: {rule: false}}))};
}

/** Puts in the new path, line or status where git shows it: for each file its plain lines, or else the others, as doubtful. */
export function correctionsFromHistory(draft: Draft, stale: readonly StaleReference[]): Correction[] {
	const current = stale.filter(({note}) => draft.byOrigin(note.origin) === note);
	return [...groupBy(current, ({note}) => note)].flatMap(([note, own]) => {
		// An edited line counts as newly written, so a stale reference that was left on it would not be found again.
		const lines = [...groupBy(own, ({reference}) => note.lineAt(reference.from)).values()];
		const plain = lines.filter(line => line.every(each => isCorrectable(each) && readsWell(each))).flat();
		const chosen = plain.length > 0 ? plain : own.filter(isCorrectable);
		return chosen.length > 0 ? correctionOf(note, chosen, plain.length > 0 ? 'stated' : 'inferred') : [];
	});
}

/** A line that has the new path already tells of the move. */
function isCorrectable({note, reference, replacement}: StaleReference): boolean {
	return replacement !== undefined && !(reference.kind === 'path' && lineOf(note, reference).includes(replacement));
}

/** A status must be a clause of its own. Words around it may make it a condition, or name another project's work. */
function readsWell({note: {text}, reference}: StaleReference): boolean {
	if (reference.kind !== 'work') return true;
	const before = text.slice(lineStart(text, reference.from), reference.from);
	const after = text.slice(reference.to, nextLineStart(text, reference.to));
	const subject = before.slice(0, before.lastIndexOf(reference.text));
	return /(?:^|[^\p{L}\s])\s*(?:PR|MR|pull request|issue)?\s*$/iu.test(subject) && !/^[*_\s]*\p{L}/u.test(after);
}

function correctionOf(note: Note, stale: readonly StaleReference[], basis: Correction['basis']): Correction {
	const changes = stale.map(({reference: {kind, text}, replacement}) =>
		kind === 'work' ? `${text} ${replacement}` : `${text} is ${replacement} now`,
	);
	return {
		fact: `The history shows: ${unique(changes).join('; ')}`,
		basis,
		evidence: [],
		edits: stale.map(({reference: {from, to}, replacement}) => ({
			note: note.origin,
			action: 'replace',
			quote: note.text.slice(from, to),
			range: {from, to},
			text: replacement,
		})),
		sources: stale.map(({message}) => message),
	};
}
