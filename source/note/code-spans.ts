import {addTo} from '../support/collections.ts';
import type {Range} from './splice.ts';

/** The inline code in a range of prose, backticks included. Linear, however many backticks never close. */
export function findCodeSpans(text: string, {from, to}: Range): Range[] {
	const source = text.slice(from, to);
	if (!source.includes('`')) return [];
	const runs = [...source.matchAll(/`+/g)].map(run => ({from: from + run.index, to: from + run.index + run[0].length}));
	const laterRuns = new Map<number, Range[]>();
	for (const run of runs.toReversed()) addTo(laterRuns, run.to - run.from, run);

	const spans: Range[] = [];
	for (const run of runs) {
		const sameLength = laterRuns.get(run.to - run.from) ?? [];
		sameLength.pop();
		const closing = sameLength.at(-1);
		const isInside = run.from < (spans.at(-1)?.to ?? 0);
		if (closing && !isInside && text[run.from - 1] !== '\\') spans.push({from: run.from, to: closing.to});
	}
	return spans;
}
