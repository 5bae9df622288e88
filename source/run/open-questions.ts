// The questions of a pass, for a client that brings its own model. Nothing here writes in the KB.

import {CachedJudge} from '../judge/cached-judge.ts';
import {houseStyleOf, type JsonSchema, promptFor} from '../judge/request.ts';
import type {Draft} from '../kb/draft.ts';
import {takeTicked} from '../pass/answers.ts';
import {lazy} from '../support/memoize.ts';
import {shorten} from '../support/text.ts';
import {plannerFor} from './open-pass.ts';
import type {Frontend} from './options.ts';

type OpenQuestion = {
	/** A hash of the content, so it holds from one page or session to the next. */
	readonly id: string;
	readonly kind: string;
	readonly notes: readonly string[];
	/** The rules, the task and the masked notes. */
	readonly prompt: string;
	/** The JSON Schema of one answer. */
	readonly schema: JsonSchema;
};

type Submission = {readonly id: string; readonly answer: unknown};

type Receipt = {readonly id: string; readonly isAccepted: boolean; readonly problems: readonly string[]};

/** What a review would ask a model, in the order that it would. Answers can open further questions. */
export async function listOpenQuestions(loaded: Draft, frontend: Frontend): Promise<OpenQuestion[]> {
	const {open} = await judgeAfterPass(loaded, frontend);
	const houseStyle = houseStyleOf(loaded);
	return [...open.values()].map(question => {
		// A large KB has thousands of questions, and a client reads a page of them.
		const shown = lazy(() => promptFor(question, houseStyle));
		return {
			id: question.id,
			kind: question.kind.name,
			notes: question.notes,
			get prompt() {
				return shown().prompt;
			},
			get schema() {
				return shown().schema;
			},
		};
	});
}

/** Checks each answer, and keeps those that pass for the owner's next review. A rejected question stays open. */
export async function submitAnswers(
	loaded: Draft,
	frontend: Frontend,
	author: string,
	answers: readonly Submission[],
): Promise<Receipt[]> {
	const judge = await judgeAfterPass(loaded, frontend);
	return answers.map(({id, answer}) => {
		const question = judge.open.get(id);
		const problems = question
			? judge.submit(question, answer, shorten(author, 60))
			: ['no open question has this id: it was answered, or its notes have changed'];
		return {id, isAccepted: problems.length === 0, problems};
	});
}

async function judgeAfterPass(loaded: Draft, frontend: Frontend): Promise<CachedJudge> {
	const judge = new CachedJudge(loaded);
	await (await plannerFor(loaded, {offline: true}, frontend, judge)).plan({decide: takeTicked});
	return judge;
}
