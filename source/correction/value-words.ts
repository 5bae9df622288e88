// Where a value starts and ends among the words of a sentence.

import {hasKind, isLiteral, type Token} from '../language/tokens.ts';

/** Some words in a row, by their places in a list of tokens. */
export type Run = {readonly start: number; readonly end: number};

/** The next term, with the rest of its name if it is one of several words. */
export function valueAfter(tokens: readonly Token[], place: number): Token[] {
	const rest = tokens.slice(place + 1);
	const words = rest.slice(
		Math.max(
			0,
			rest.findIndex(({isTerm}) => isTerm),
		),
	);
	const [first] = words;
	if (!first?.isTerm) return [];
	const length = isLiteral(first) ? words.findIndex(token => !isLiteral(token)) : 1;
	return length === -1 ? words : words.slice(0, length);
}

export function findRuns(tokens: readonly Token[], words: readonly Token[]): Run[] {
	// A flag such as `--squash` holds its word.
	const isSame = (word: Token, token?: Token): boolean =>
		token?.id === word.id || token?.text.replace(/^-+/, '') === word.text;
	return tokens.flatMap((_, start) =>
		words.every((word, offset) => isSame(word, tokens[start + offset])) ? {start, end: start + words.length} : [],
	);
}

/** A value with the like words that are joined to it: "Bank of the West", "vitest and mocha". */
export function withJoined(tokens: readonly Token[], value: readonly Token[]): readonly Token[] {
	const [run] = findRuns(tokens, value);
	const [first] = value;
	if (!run || !first) return value;
	const joins = (token: Token): boolean =>
		hasKind([token], 'and', 'or') || (first.kind === 'name' && hasKind([token], 'other', 'the'));
	const countJoined = (side: readonly Token[]): number => {
		const gap = side.findIndex(token => !joins(token));
		return gap > 0 && side[gap]?.kind === first.kind ? gap + valueAfter(side, gap - 1).length : 0;
	};
	const [left, right] = [countJoined(tokens.slice(0, run.start).reverse()), countJoined(tokens.slice(run.end))];
	return tokens.slice(run.start - left, run.end + right);
}

/** Two numbers with different words against them are swapped with those words: "2 minutes, not 30 seconds". */
export function withUnits(
	aroundOld: readonly Token[],
	old: readonly Token[],
	aroundFresh: readonly Token[],
	fresh: readonly Token[],
): [readonly Token[], readonly Token[]] {
	const [[was], [is]] = [findRuns(aroundOld, old), findRuns(aroundFresh, fresh)];
	if (!was || !is || !isNumber(old)) return [old, fresh];
	const differ = (a?: Token, b?: Token): number => Number(a?.isTerm === true && b?.isTerm === true && a.id !== b.id);
	const left = differ(aroundOld[was.start - 1], aroundFresh[is.start - 1]);
	const right = differ(aroundOld[was.end], aroundFresh[is.end]);
	return [aroundOld.slice(was.start - left, was.end + right), aroundFresh.slice(is.start - left, is.end + right)];
}

export function isNumber(words: readonly Token[]): boolean {
	return words.every(({kind}) => kind === 'number');
}
