import type {Question} from '../pass/question.ts';
import {sumBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {estimateTokens} from '../support/text.ts';

export type Batch = readonly [Question, ...Question[]];

/** How far down the list a call looks for questions that share its notes. */
const lookAhead = 300;

export function fitsOneCall(question: Question, tokens: number): boolean {
	return costOf(question, new Set()) <= tokens;
}

/**
 * Packs questions into at most `count` calls, leaving out those that are too long for one. A call takes the most urgent
 * that are left, and once it is nearly full still takes those whose notes it holds already.
 */
export function packBatches(questions: readonly Question[], tokens: number, count: number): Batch[] {
	const batches: Batch[] = [];
	let left = count > 0 ? questions.filter(question => fitsOneCall(question, tokens)) : [];
	while (batches.length < count) {
		const batch = fillBatch(left.slice(0, lookAhead), tokens);
		const [first, ...others] = batch;
		if (!first) break;
		batches.push([first, ...others]);
		left = left.filter(question => !batch.has(question));
	}
	return batches;
}

function fillBatch(questions: readonly Question[], tokens: number): Set<Question> {
	const batch = new Set<Question>();
	const sent = new Set<string>();
	let room = tokens;
	for (const question of questions) {
		const cost = costOf(question, sent);
		if (batch.size === question.kind.perCall) break;
		if (cost > room) continue;
		batch.add(question);
		room -= cost;
		for (const [name] of sizesOf(question).documents) sent.add(name);
	}
	return batch;
}

function costOf(question: Question, sent: ReadonlySet<string>): number {
	if (question.kind.isAudit) return 0;
	const {fields, documents} = sizesOf(question);
	return fields + sumBy(documents, ([name, size]) => (sent.has(name) ? 0 : size));
}

const sizesOf = memoize((question: Question) => {
	const {fields, documents} = question.show();
	return {
		fields: estimateTokens(JSON.stringify(fields)),
		documents: Object.entries(documents).map(([name, text]) => [name, estimateTokens(text)] as const),
	};
});
