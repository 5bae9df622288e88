// The top-level pieces of a markdown file, and which of them belong together.
import {type Block, blockText} from '../../note/blocks.ts';
import {ruleLabelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {splitSentences} from '../../note/sentences.ts';
import type {Range} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';

/** A list item with its children, or any other block at the top level. */
export type Unit = Range & {
	readonly first: Block;
	readonly isItem: boolean;
	readonly hasHeading: boolean;
	readonly marker?: Block;
};

/** A longer line that ends in a colon says something of its own, and makes one entry with its list. */
const maxLeadLength = 200;

/** A line this short, with no full stop, names the list under it. */
const maxLabelWords = 5;

export function unitsOf({blocks, text}: Note): Unit[] {
	const isQuote = ({from, to}: Range): boolean => /^\s*>/.test(text.slice(from, Math.min(to, from + 4)));
	const byRange = groupBy(blocks, ({item, group}) => (item && !isQuote(group) ? item : group));
	const units: Unit[] = [];
	for (const [{from, to}, own] of byRange) {
		const [first] = own;
		if (!first) continue;
		const isItem = first.item?.from === from && !isQuote(first.group);
		const above = units.at(-1);
		const marker = isItem && above?.to === from && isComment(text, above) ? units.pop()?.first : undefined;
		units.push({from, to, first, isItem, marker, hasHeading: own.some(({kind}) => kind === 'heading')});
	}
	return units;
}

function isComment(text: string, {first, isItem}: Unit): boolean {
	return !isItem && first.kind === 'html' && /^<!--.*-->$/.test(blockText(text, first));
}

export function kindOf(
	file: Note,
	unit: Unit,
	next: Unit | undefined,
): 'heading' | 'bold' | 'lead' | 'other' | 'entry' {
	const {first, isItem} = unit;
	if (isItem || first.to < unit.to) return 'entry';
	const words = blockText(file.text, first);
	if (first.kind === 'heading') return 'heading';
	if (isComment(file.text, unit)) return 'other';
	if (first.kind !== 'paragraph') return 'entry';
	if (/^\[[^\]]+\]:/.test(words)) return 'other';
	if (words.length > maxLeadLength || !next || next.first.kind === 'heading') return 'entry';
	if (/^\*\*[^*]+(?<![.!。:：])\*\*$/.test(words)) return 'bold';
	const isLabel = words.split(' ').length <= maxLabelWords && /[\p{L}\p{N}]$/u.test(words) && words.length <= 40;
	const isOneSentence = splitSentences(file.text, first.content).length === 1;
	return next.isItem && isOneSentence && (isLabel || introduces(words)) ? 'lead' : 'entry';
}

/** Whether a unit is more of the entry before it: its code, its **Why**, or what it introduces. `open` began that entry. */
export function continues(file: Note, {open, previous, unit}: Record<'open' | 'previous' | 'unit', Unit>): boolean {
	const {first, isItem} = unit;
	if (first.kind === 'heading' || isRuledOff(file, previous, unit)) return false;
	if (isItem && open.isItem && indentOf(file, unit) > indentOf(file, open)) return true;
	if (isItem && previous.isItem) return !open.isItem;
	// Readers of markdown differ on where a quotation or a table starts if no blank line comes before it.
	if (!isItem && previous.to === unit.from) return true;
	if (previous.isItem) return false;
	const words = file.text.slice(previous.from, previous.to).trimEnd();
	return (
		introduces(words) ||
		(first.kind === 'code' && previous.first.kind === 'paragraph') ||
		(first.kind === 'paragraph' && ruleLabelOf(blockText(file.text, first)) !== '')
	);
}

export function introduces(words: string): boolean {
	return /[:：][*_]{0,2}$/.test(words.slice(-3)) || /^\*\*[^*\n]+\*\*$/.test(words);
}

export function indentOf({text}: Note, {from, to}: Range): number {
	return text.slice(from, to).search(/\S/);
}

/** Whether a rule such as `---` stands between two units. */
export function isRuledOff({text}: Note, previous: Unit, {marker, from}: Unit): boolean {
	return text.slice(previous.to, marker?.from ?? from).trim() !== '';
}
