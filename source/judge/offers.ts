import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import type {Offer} from '../pass/proposal.ts';
import type {Judge, Question, Verdict} from '../pass/question.ts';
import type {PassContext} from '../pass/stage.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {shorten} from '../support/text.ts';

export type JudgedContext = PassContext & {readonly judge: Judge};

/** An offer that does not yet say who made it, or how far it is trusted. */
export type Unsigned = Omit<Offer, 'author' | 'trust'>;

/** `forgetting` takes something away that no new text carries. */
type Effect = 'rewording' | 'forgetting';

/** A model's proposal needs a person, unless the flags of this very `--auto` allow what it does to these notes. */
export function trustIn(verdict: Verdict<unknown>, effect: Effect, notes: readonly Note[], {permits}: Judge): Trust {
	const isAllowed = permits[effect] && (permits.rules || !notes.some(isRule));
	return isAllowed && !verdict.isSubmitted && notes.every(({fields}) => fields.doubts.length === 0) ? 'safe' : 'likely';
}

/** Makes offers of the answers that call for a change. */
export function signed(verdicts: readonly Verdict<Unsigned | undefined>[], effect: Effect, judge: Judge): Offer[] {
	return verdicts.flatMap(verdict => {
		const {value, author} = verdict;
		return value ? {...value, author, trust: trustIn(verdict, effect, value.notes, judge)} : [];
	});
}

export function verdictsOn<Value>(questions: readonly Question<Value>[], judge: Judge): Verdict<Value>[] {
	return questions.flatMap(question => judge.verdictOn(question) ?? []);
}

/** Asks what is open, and gives every answer that passes. */
export async function hear<Value>(questions: readonly Question<Value>[], judge: Judge): Promise<Verdict<Value>[]> {
	await judge.ask(questions);
	return verdictsOn(questions, judge);
}

/** A model's reason is shown and kept in history, and is never written in a note. */
export function reasonOf(typed: string): string {
	return shorten(maskSecrets(typed), 300) || 'The model gave no reason.';
}

function isRule({fields}: Note): boolean {
	return fields.type === 'rule' || fields.authority === 'user';
}
