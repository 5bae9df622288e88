import {anyOf, wordPattern} from '../../language/word-lists.ts';
import {reading} from '../thresholds.ts';

/** Whether a sentence speaks of work as unfinished or as finished. */
export type Status = 'open' | 'done';

const open = wordPattern('unfinished');
const done = wordPattern('finished');
const past = new RegExp(String.raw`\b${anyOf('pastMarkers')}\b|\bfrom $`, 'i');
const condition = new RegExp(String.raw`\b${anyOf('conditions')}\b[^.;:]*$`, 'i');

/** The status that a sentence gives, with the words that give it. */
export function statusOf(text: string): {readonly status: Status; readonly words: string} | undefined {
	const prose = text.slice(0, reading.statusSearchLength).replace(/`[^`]*`/g, ' ');
	if (prose.startsWith('[ ]')) return undefined;
	const openMatch = open.exec(prose);
	const doneMatch = done.exec(openMatch ? prose.replace(open, ' ') : prose);
	const isOpen = openMatch && !past.test(prose.slice(0, openMatch.index));
	const isDone = doneMatch && !condition.test(prose.slice(0, doneMatch.index));
	if (isOpen) return isDone ? undefined : {status: 'open', words: openMatch[0]};
	return isDone ? {status: 'done', words: doneMatch[0]} : undefined;
}
