// What the owner is told once the calls of a run are over.
import type {Finding} from '../kb/finding.ts';
import type {Question} from '../pass/question.ts';
import {groupBy, sumBy} from '../support/collections.ts';
import {formatNumber, plural} from '../support/text.ts';
import type {Usage} from './agents/agent.ts';
import {fitsOneCall} from './batches.ts';
import type {Caller, Limits} from './caller.ts';

const maxRejections = 5;

export function describeSpending({author, calls, usages}: Caller): string {
	if (calls === 0) return `${author}: 0 calls.`;
	const total = (key: keyof Usage): number | undefined =>
		usages.some(usage => usage[key] !== undefined) ? sumBy(usages, usage => usage[key] ?? 0) : undefined;
	const [input, output = 0, cost] = [total('inputTokens'), total('outputTokens'), total('costUsd')];
	const tokens =
		input === undefined ? 'tokens not reported' : `${formatNumber(input)} tokens in, ${formatNumber(output)} out`;
	return `${author}: ${plural(calls, 'call')}, ${tokens}, ${cost === undefined ? 'cost not reported' : `$${cost.toFixed(4)}`}.`;
}

export function describeRejections(rejections: readonly Finding[]): string[] {
	const more = rejections.length - maxRejections;
	return [
		...rejections
			.slice(0, maxRejections)
			.map(({notes, message}) => (notes.length > 0 ? `${notes.join(', ')}: ${message}` : message)),
		...(more > 0 ? [`… and ${plural(more, 'more rejection')}.`] : []),
	];
}

export function describeLeft(open: readonly Question[], calls: number, limits: Limits): string[] {
	const {fitting = [], tooLong = []} = Object.fromEntries(
		groupBy(open, question => (fitsOneCall(question, limits.batchTokens) ? 'fitting' : 'tooLong')),
	);
	const counted = (questions: readonly Question[]): string => {
		const byKind = [...groupBy(questions, ({kind}) => kind.name)].map(([name, some]) => `${some.length} ${name}`);
		return `${plural(questions.length, 'question')} (${byKind.join(', ')})`;
	};
	return [
		...(fitting.length > 0 && calls >= limits.calls
			? [`--max-calls ${limits.calls} left ${counted(fitting)} for the next run.`]
			: []),
		...(tooLong.length > 0
			? [`Too long for one call: ${counted(tooLong)}. If the model has room, raise batch_tokens in your config.`]
			: []),
	];
}
