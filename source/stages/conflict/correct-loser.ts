// The edits that take a losing belief out of its note: out of its sentences, its description, its title and its index line.

import type {Side} from '../../compare/pair.ts';
import {keysOf} from '../../compare/statements.ts';
import type {CorrectionEdit} from '../../correction/correction.ts';
import {holdsValue} from '../../correction/literals.ts';
import {passagesOf} from '../../correction/passages.ts';
import {hooksOf} from '../../correction/supersede.ts';
import {applySwap, findAlignedSwap, type Swap} from '../../correction/swap.ts';
import type {Draft} from '../../kb/draft.ts';
import type {Note} from '../../note/note.ts';
import {partlyOutdated} from '../../note/retired.ts';
import type {Range} from '../../note/splice.ts';
import {uniqueBy} from '../../support/collections.ts';
import type {Party} from './defeats.ts';
import {correctSummary, testForLost} from './summaries.ts';

export function editsOfLoser(draft: Draft, winner: Party, loser: Party): CorrectionEdit[] {
	const {note, sides} = loser;
	const swaps = sides.map((side, place) => swapBetween(side, winner.sides[place]));
	const sentences = uniqueBy(
		sides.flatMap(({statement: {claim}}, place): CorrectionEdit[] => {
			if (claim.from < note.bodyFrom) return [];
			const swap = swaps[place];
			const text = swap && applySwap(note, claim, swap);
			return [{note: note.origin, range: claim, text, action: text === undefined ? 'retire' : 'replace'}];
		}),
		({range}) => range,
	);

	const isLost = testForLost(note, sides, winner.sides);
	const swapIn = (file: Note, range: Range): string | undefined =>
		swaps.map(swap => swap && applySwap(file, range, swap)).find(text => text !== undefined && !isLost(text));
	const replace = (file: Note, range: Range, text: string): CorrectionEdit => ({
		note: file.origin,
		range,
		action: 'replace',
		text,
	});
	const summaries = passagesOf(draft, note)
		.filter(
			({kind, text, from}) => kind === 'summary' && isLost(text) && !sentences.some(({range}) => range?.from === from),
		)
		.flatMap((summary): CorrectionEdit[] => {
			const isTitle = summary.from >= note.bodyFrom;
			const text = swapIn(note, summary) ?? (isTitle ? undefined : correctSummary(summary.text, loser, isLost));
			return text === undefined ? [] : [replace(note, summary, text)];
		});
	const indexLines = hooksOf(draft, note).flatMap(({index, entry: {link}, from, to}): CorrectionEdit[] => {
		const hook = index.text.slice(from, to);
		const text = isLost(hook) ? (swapIn(index, {from, to}) ?? correctSummary(hook, loser, isLost)) : hook;
		const title = isLost(link.words) ? swapIn(index, link) : undefined;
		// Where the words of the link cannot be put right, the hook takes them back.
		const needsMark = isLost(link.words) && title === undefined && !hook.startsWith(partlyOutdated);
		const marked = needsMark ? (text === '' ? ` — ${partlyOutdated}` : `${partlyOutdated}: ${text}`) : text;
		return [
			...(title ? [replace(index, link, title)] : []),
			...(marked === hook ? [] : [replace(index, {from, to}, marked)]),
		];
	});
	return [...sentences, ...summaries, ...indexLines];
}

/** Only a sentence that says no more than the winner's is true once it has the winner's value. */
function swapBetween({statement: lost}: Side, winning: Side | undefined): Swap | undefined {
	const swap = winning && findAlignedSwap(lost.tokens, winning.statement.tokens);
	const known = keysOf(winning?.statement.tokens ?? []);
	const saysNoMore =
		swap && lost.tokens.every(({isTerm, key, text}) => !isTerm || known.has(key) || holdsValue(swap.old, text));
	return saysNoMore ? swap : undefined;
}
