import {anyOf} from '../language/word-lists.ts';
import {groupBy} from '../support/collections.ts';
import type {Block} from './blocks.ts';
import {splitSentences} from './sentences.ts';
import {separatorLine} from './separator.ts';
import {lineStart, nextLineStart, type Range, replaceRange, type Splice} from './splice.ts';

/** The smallest thing that a note asserts: a sentence of a paragraph or list item, a table row, or a code block. */
export type Claim = Range & {readonly text: string; readonly block: Block};

export function readClaims(text: string, blocks: readonly Block[]): readonly Claim[] {
	const claims: Claim[] = [];
	for (const block of blocks) {
		const isProse = block.kind === 'paragraph' || block.kind === 'item';
		for (const {from, to} of isProse ? splitSentences(text, block.content) : [block.content])
			if (to > from) claims.push({from, to, block, text: text.slice(from, to)});
	}
	return claims;
}

const openingLabel = new RegExp(String.raw`^(?:\*\*[^*\n]{1,40}(?:[:：]\*\*|\*\*[:：])|${anyOf('ruleLabels')}:)\s*`);
const ruleLabel = new RegExp(anyOf('ruleLabels'), 'i');
const openingRuleLabel = new RegExp(String.raw`^\W*${anyOf('ruleLabels')}\b`, 'i');

/** A label such as `**Why:**` at the start of a claim, with the space after it. */
export function labelOf(text: string): string {
	return openingLabel.exec(text)?.[0] ?? '';
}

/** Whether a label names one of the two that every rule has, and so says nothing about any one of them. */
export function isRuleLabel(label: string): boolean {
	return ruleLabel.test(label);
}

/** A claim's label if it opens as a rule's does. It belongs to the paragraph, and is no part of the sentence. */
export function ruleLabelOf(text: string): string {
	const label = labelOf(text);
	return openingRuleLabel.test(label) ? label : '';
}

/** Takes claims out of a text, with the marker and lines of any block that is left empty. */
export function removeClaims(text: string, all: readonly Claim[], removed: readonly Claim[]): Splice[] {
	const gone = new Set(removed);
	const touched = new Set(removed.map(claim => claim.block));
	const blocks = groupBy(
		all.filter(claim => touched.has(claim.block)),
		claim => claim.block,
	);
	const ranges = [...blocks].flatMap(([block, claims]): Range[] => {
		if (claims.every(claim => gone.has(claim))) return [block];
		const firstKept = claims.findIndex(claim => !gone.has(claim));
		return claims.flatMap((claim, index) => {
			if (!gone.has(claim)) return [];
			// A label belongs to the whole paragraph, so it stays for the sentences that remain.
			const from = index === 0 ? claim.from + labelOf(claim.text).length : claim.from;
			return [
				index < firstKept
					? {from, to: claims[index + 1]?.from ?? claim.to}
					: {from: claims[index - 1]?.to ?? from, to: claim.to},
			];
		});
	});
	return removeRanges(text, ranges);
}

/** Removes ranges that are in order, and the blank line or `§` that whole paragraphs would leave doubled. */
export function removeRanges(text: string, ranges: readonly Range[]): Splice[] {
	const joined: Range[] = [];
	for (const range of ranges) {
		const last = joined.at(-1);
		const touches =
			last &&
			(range.from <= last.to || (text[last.to - 1] === '\n' && /^[\s§]*$/.test(text.slice(last.to, range.from))));
		if (touches) joined[joined.length - 1] = {from: last.from, to: Math.max(last.to, range.to)};
		else joined.push(range);
	}
	return joined.map(range => replaceRange(withSpareLine(text, range), ''));
}

function withSpareLine(text: string, {from, to}: Range): Range {
	if (from > 0 && text[from - 1] !== '\n') return {from, to};
	const previous = {from: lineStart(text, Math.max(0, from - 1)), to: from};
	const next = {from: to, to: nextLineStart(text, to)};
	const [before = '', after = ''] = [previous, next].map(line => text.slice(line.from, line.to));
	const isLast = to === text.length;
	const isSpare = separatorLine.test(after)
		? from === 0 || separatorLine.test(before)
		: from === 0 && after.trim() === '';
	if (isSpare) return {from, to: next.to};
	const isDoubled = before.trim() === '' ? isLast || /^\r?\n/.test(after) : isLast && separatorLine.test(before);
	const start = isDoubled ? previous.from : from;
	// A file with no final newline gets none.
	const lineEnd = isLast && !text.endsWith('\n') ? /\r?\n$/.exec(text.slice(Math.max(0, start - 2), start))?.[0] : '';
	return {from: start - (lineEnd?.length ?? 0), to};
}
