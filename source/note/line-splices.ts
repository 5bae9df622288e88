import {diffLines} from 'diff';
import type {Splice} from './splice.ts';

/** The splices of whole lines that turn one text into another, or nothing if more lines differ than `maxEditLength`. */
export function lineSplices(old: string, text: string, maxEditLength = Number.POSITIVE_INFINITY): Splice[] | undefined {
	let position = 0;
	return diffLines(old, text, {maxEditLength})?.flatMap(({added, removed, value}) => {
		const from = position;
		if (!added) position += value.length;
		return added || removed ? {from, to: position, text: added ? value : ''} : [];
	});
}
