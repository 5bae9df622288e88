import type {Draft} from '../kb/draft.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {shorten} from '../support/text.ts';
import {checkChoice} from './loss/loss-check.ts';
import {describeViolation} from './loss/transition.ts';
import type {Choice} from './proposal.ts';
import type {Question} from './question.ts';

/** An answer that code will not use. Its message completes "It was rejected, because". */
export class Rejection extends Error {}

/** Some words as a rejection names them. */
export function quoted(text: string): string {
	return `"${shorten(maskSecrets(text), 80)}"`;
}

/** With no result, the whole answer was rejected. */
type Reading<Value> = {readonly result?: {readonly value: Value}; readonly problems: readonly string[]};

export function readReply<Value>(question: Question<Value>, reply: unknown): Reading<Value> {
	const problems: string[] = [];
	const reportProblem = (problem: string): void => void problems.push(problem);
	const [result] = keepValid([reply], reportProblem, () => ({value: question.read(reply, reportProblem)}));
	return {result, problems};
}

/** Reads each part of an answer by itself, so that one bad part does not cost the good ones. */
export function keepValid<Part, Value>(
	parts: readonly Part[],
	reportProblem: (problem: string) => void,
	read: (part: Part) => Value,
): Value[] {
	return parts.flatMap(part => {
		try {
			return [read(part)];
		} catch (error) {
			if (!(error instanceof Rejection)) throw error;
			reportProblem(error.message);
			return [];
		}
	});
}

/** The loss check, made as an answer arrives, so that whoever gave it is told what is wrong. */
export function lossChecked(draft: Draft, choice: Choice): Choice {
	const [violation] = checkChoice(draft, choice).violations;
	if (violation) throw new Rejection(describeViolation(violation));
	return choice;
}
