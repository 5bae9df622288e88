import type {Token} from '../../language/tokens.ts';
import {hasKind} from '../../language/tokens.ts';
import type {Alignment} from '../claims/alignment.ts';
import {contrasts} from '../thresholds.ts';
import type {Contrast} from './contrast.ts';

/** "A before B" against "B before A". Swapping the sides of an "and", or turning to the passive, changes nothing. */
export function findSwappedRoles({a, b, onlyA, onlyB, shared}: Alignment): Contrast | undefined {
	const changesVoice = hasKind(a, 'by') !== hasKind(b, 'by');
	const isReworded =
		Math.min(onlyA.length, onlyB.length) > 0 || onlyA.length + onlyB.length > contrasts.maxUnsharedForSwap;
	if (isReworded || shared < contrasts.minSharedForSwap || changesVoice || isFronted(a, b)) return undefined;
	const left = sharedSpanOf(a, onlyA);
	const right = sharedSpanOf(b, onlyB);
	const from = left.findIndex((token, index) => token.id !== right[index]?.id);
	if (left.length !== right.length || from === -1) return undefined;
	const to = left.findLastIndex((token, index) => token.id !== right[index]?.id) + 1;
	const mine = left.slice(from, to);
	const theirs = right.slice(from, to);

	for (const head of contrasts.swappedPhraseLengths) {
		for (const tail of contrasts.swappedPhraseLengths) {
			const first = mine.slice(0, head);
			const middle = mine.slice(head, -tail);
			const last = mine.slice(-tail);
			const crossed = [...last, ...middle, ...first];
			const isCrossed = crossed.length === theirs.length && crossed.every(({id}, index) => id === theirs[index]?.id);
			const areThings = [first, last].every(part => part[0]?.isTerm && part.at(-1)?.isTerm);
			const isList = middle.every(token => hasKind([token], 'and', 'or', 'comma', 'stop', 'is'));
			if (isCrossed && areThings && !isList) return {kind: 'swap', a: [...first, ...last], b: [...last, ...first]};
		}
	}
	return undefined;
}

/** From the first shared term to the last, without articles or the side's own words. */
function sharedSpanOf(tokens: readonly Token[], own: readonly Token[]): Token[] {
	const kept = tokens.filter(token => !hasKind([token], 'the', 'a', 'always') && !own.includes(token));
	return kept.slice(
		kept.findIndex(({isTerm}) => isTerm),
		kept.findLastIndex(({isTerm}) => isTerm) + 1,
	);
}

/** When a phrase takes its determiner along it has only been put first, as German does for emphasis. */
function isFronted(a: readonly Token[], b: readonly Token[]): boolean {
	const [mine = '', theirs = ''] = [a, b].map(tokens =>
		tokens
			.filter(token => hasKind([token], 'the', 'always'))
			.map(({kind}) => kind)
			.join(),
	);
	return mine !== theirs && mine.length === theirs.length;
}
