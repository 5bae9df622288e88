import {bareRedactionMark} from './secrets.ts';

const usedMark = new RegExp(String.raw`${bareRedactionMark}(?:-(\d{1,9}))?`, 'g');

/**
 * Gives each value a mark that no text has yet: `REDACTED`, then `REDACTED-2` and so on. With one mark for all, sentences
 * about two machines would read the same, and a later run would drop one as a repeat. A hash would give a short value away.
 */
export function assignMarks(values: readonly string[], texts: readonly string[]): Map<string, string> {
	let last = 0;
	for (const text of texts) for (const [, number = 1] of text.matchAll(usedMark)) last = Math.max(last, Number(number));
	const marks = new Map<string, string>();
	for (const value of values) {
		const number = last + marks.size + 1;
		if (!marks.has(value)) marks.set(value, number === 1 ? bareRedactionMark : `${bareRedactionMark}-${number}`);
	}
	return marks;
}
