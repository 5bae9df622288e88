import {addTo, none} from '../support/collections.ts';
import type {Range} from './splice.ts';

/** The inline code in a range of prose, backticks included. Linear, however many backticks never close. */
export function findCodeSpans(text: string, range: Range): readonly Range[] {
	const runs = backtickRuns(text.slice(range.from, range.to), range.from);
	if (runs.length < 2) return none;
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

function backtickRuns(source: string, offset: number): Range[] {
	const runs: Range[] = [];
	for (let from = source.indexOf('`'), to = from; from !== -1; from = source.indexOf('`', to)) {
		to = from + 1;
		while (source[to] === '`') to++;
		runs.push({from: offset + from, to: offset + to});
	}
	return runs;
}
