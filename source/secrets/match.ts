import {matchesOf} from '../support/text.ts';

/** Where a secret or a host stands in a text. `kind` names it for the owner. */
export type Match = {readonly from: number; readonly to: number; readonly kind: string};

/** A value in quotes or a code span, or else a word without its closing punctuation. It has one group. */
export const valuePattern = String.raw`(?:\\?["'\x60“‘«„「])?((?<=")[^\n"]{0,199}[^\n"\\](?=\\?")|(?<=')[^\n']{1,200}(?=')|(?<=\x60)[^\n\x60]{1,200}(?=\x60)|(?:[^\s"'\x60“”‘’«»„「」。，、]|(?<=\w)["'](?=\w{3})){0,499}[^\s"'\x60“”‘’«»„「」。，、.,;:)*|\\}\]])`;

/** The first group of each match of a pattern that has the flags `d` and `g`. */
export function findGroups(pattern: RegExp, text: string, kind: string): Match[] {
	return matchesOf(pattern, text).map(({indices}) => {
		const [from, to] = indices?.[1] ?? [0, 0];
		return {from, to, kind};
	});
}

export function textOf(text: string, {from, to}: Match): string {
	return text.slice(from, to);
}

/** The end of a sentence, a paragraph or a list item. A line that is only wrapped goes on. */
export const sentenceBreak = /(?:[.!?](?=\s)|[。！？]|\n(?=[ \t]{0,8}(?:[\n*+#|>`-]|\d+\.)))[\s*+>`-]{0,40}/;

/** Words further from a value than this say little about it, and the limit keeps a scan linear. */
export const maxContextLength = 160;

/** The sentence of a match, in the two parts around it. */
export function sentenceAround(text: string, {from, to}: Match): {before: string; after: string} {
	const before = text.slice(Math.max(0, from - maxContextLength), from).split(sentenceBreak);
	const after = text.slice(to, to + maxContextLength).split(sentenceBreak, 1);
	return {before: before.at(-1) ?? '', after: after[0] ?? ''};
}
