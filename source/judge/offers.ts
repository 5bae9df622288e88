import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import type {Offer} from '../pass/proposal.ts';
import type {CheckedAnswer, Judge, Question} from '../pass/question.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {shorten} from '../support/text.ts';

/** An offer that does not yet say who made it, or how far it is trusted. */
export type DraftOffer = Omit<Offer, 'author' | 'trust'>;

/** `forgetting` takes something away that no new text carries. */
type Effect = 'rewording' | 'forgetting';

/** A model's proposal needs a person, unless the flags of this very `--auto` allow what it does to these notes. */
export function trustIn(
	checked: CheckedAnswer<unknown>,
	effect: Effect,
	notes: readonly Note[],
	{permits}: Judge,
): Trust {
	const isAllowed = permits[effect] && (permits.rules || !notes.some(isRule));
	return isAllowed && !checked.isSubmitted && notes.every(({fields}) => fields.unreadable.length === 0)
		? 'safe'
		: 'likely';
}

/** Makes offers of the answers that call for a change. */
export function offersFrom(
	answers: readonly CheckedAnswer<DraftOffer | undefined>[],
	effect: Effect,
	judge: Judge,
): Offer[] {
	return answers.flatMap(checked => {
		const {value, author} = checked;
		return value ? {...value, author, trust: trustIn(checked, effect, value.notes, judge)} : [];
	});
}

export function answersTo<Value>(questions: readonly Question<Value>[], judge: Judge): CheckedAnswer<Value>[] {
	return questions.flatMap(question => judge.answerTo(question) ?? []);
}

/** Asks what is open, and gives every answer that passes. */
export async function askAndRead<Value>(
	questions: readonly Question<Value>[],
	judge: Judge,
): Promise<CheckedAnswer<Value>[]> {
	await judge.ask(questions);
	return answersTo(questions, judge);
}

/** A model's reason is shown and kept in history, and is never written in a note. */
export function reasonOf(typed: string): string {
	return shorten(maskSecrets(typed), 300) || 'The model gave no reason.';
}

function isRule({fields}: Note): boolean {
	return fields.type === 'rule' || fields.authority === 'user';
}
