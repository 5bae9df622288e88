import {type CheckedCorrection, checkCorrection} from '../../correction/check.ts';
import type {Correction} from '../../correction/correction.ts';
import {suggestCorrections} from '../../correction/from-sentence.ts';
import type {SpanEdit} from '../../correction/locate.ts';
import {findLastCopies} from '../../correction/old-values.ts';
import {type Passage, passagesOf} from '../../correction/passages.ts';
import {isDeclined, topicOf} from '../../correction/remainder.ts';
import {withAction} from '../../correction/suggestion.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Evidence, Finding} from '../../kb/finding.ts';
import type {Offer} from '../../pass/proposal.ts';
import {Rejection} from '../../pass/rejection.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {unique} from '../../support/collections.ts';
import type {Day} from '../../support/days.ts';
import {memoize} from '../../support/memoize.ts';
import {shorten} from '../../support/text.ts';

/** An offer, or else a finding: the question that the correction is, or why it is rejected. */
export type Reviewed = {readonly evidence: readonly Evidence[]; readonly edits: readonly SpanEdit[]} & (
	| {readonly offer: Offer; readonly finding?: undefined}
	| {readonly offer?: undefined; readonly finding: Finding}
);

/** A correction before its owner. `passage` is given where it corrects that alone, and so can be made in another way. */
export type Item = {readonly correction: Correction; readonly passage?: Passage; readonly isTicked: boolean};

const maxFactLength = 300;

export function reviewCorrection(draft: Draft, correction: Correction, today: Day): Reviewed {
	const fact = shorten(maskSecrets(correction.fact), maxFactLength);
	const named = [...correction.edits, ...correction.evidence].flatMap(({note}) => draft.byOrigin(note)?.origin ?? []);
	const report = (rule: string, message: string, evidence: readonly Evidence[] = []): Reviewed => ({
		evidence,
		edits: [],
		finding: {rule, severity: 'info', notes: unique(named), message, evidence},
	});
	try {
		const checked = checkCorrection(draft, correction, today);
		const {edits, evidence} = checked;
		return edits.length > 0
			? {edits, evidence, offer: offerOf(draft, correction, checked)}
			: report('question', fact, evidence);
	} catch (error) {
		if (!(error instanceof Rejection)) throw error;
		return report('answer-rejected', maskSecrets(`"${shorten(fact, 80)}" was rejected, because ${error.message}.`));
	}
}

const reviewsOf = memoize((_loaded: Draft) => new WeakMap<Correction, Reviewed>());

/** The same, kept for whoever asks again, as a screen does at every key. */
export function reviewItem(loaded: Draft, {correction}: Pick<Item, 'correction'>, today: Day): Reviewed {
	const reviewed = reviewsOf(loaded).get(correction) ?? reviewCorrection(loaded, correction, today);
	reviewsOf(loaded).set(correction, reviewed);
	return reviewed;
}

export function itemsFor(loaded: Draft, all: readonly Omit<Item, 'isTicked'>[], today: Day): Item[] {
	return all.map(item => ({...item, isTicked: reviewItem(loaded, item, today).offer?.trust === 'likely'}));
}

export function itemsForSentence(loaded: Draft, sentence: string, today: Day): Item[] {
	return itemsFor(loaded, suggestCorrections(loaded, sentence), today);
}

/** The passages on the lines that a finding quotes, each left until the owner says what becomes of it. */
export function itemsForFinding(loaded: Draft, {message, evidence}: Finding): Item[] {
	const passages = evidence.flatMap(({note: origin, line}) => {
		const note = loaded.byOrigin(origin);
		return note
			? passagesOf(loaded, note).filter(({from, to}) => note.lineAt(from) <= line && line <= note.lineAt(to - 1))
			: [];
	});
	const correction = {fact: message, basis: 'inferred', evidence: [], edits: []} as const;
	return unique(passages).map(passage => ({...withAction({passage, correction}, 'retire'), isTicked: false}));
}

function offerOf(draft: Draft, correction: Correction, checked: CheckedCorrection): Offer {
	const {fact, basis, said, author} = correction;
	const {choice, notes, passages, evidence} = checked;
	const lastCopies = findLastCopies(draft, checked);
	const literals = unique(lastCopies.map(({literal}) => `"${shorten(maskSecrets(literal), 60)}"`));
	// Nothing but a model's word would speak for deleting the text.
	const isBareRemoval =
		author !== undefined &&
		!said &&
		correction.evidence.length === 0 &&
		checked.edits.some(({action}) => action === 'remove');
	const grounds = [
		...(author ? evidence.slice(0, 1) : []).map(
			({note, line, text}) => `${note}:${line} has "${shorten(text, maxFactLength)}"`,
		),
		...(author && said ? [`Your words: "${shorten(maskSecrets(said), maxFactLength)}"`] : []),
	];
	const reasons = [
		...(basis === 'inferred' ? ['It may be out of date: nothing says so outright.'] : []),
		...(grounds.length > 0 ? [`${grounds.join('. ')}.`] : []),
		...(grounds.length === 0 && basis === 'stated'
			? [isBareRemoval ? 'No evidence is quoted.' : 'It says otherwise.']
			: []),
		...(literals.length > 0 ? [`Afterwards no note has ${literals.join(', ')}.`] : []),
	];
	const isDoubtful =
		basis === 'inferred' ||
		isBareRemoval ||
		lastCopies.some(({isRemoved}) => isRemoved) ||
		isDeclined(draft, correction);
	return {
		trust: isDoubtful ? 'optional' : 'likely',
		notes,
		topic: topicOf(correction),
		author,
		summary: shorten(maskSecrets(fact), maxFactLength),
		reason: reasons.join(' '),
		evidence: passages,
		choices: [choice],
	};
}
