import {type Block, blockText} from '../../note/blocks.ts';
import {isRuleLabel, labelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {type Range, replaceRange} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import {definitionsFor, isDefinition, isSectionHeading, opensWithPointer, refersBack} from '../shared/passages.ts';
import {isContainerLabel} from './labels.ts';

/** One captured thing: a bullet, a paragraph with what belongs to it, or a whole file that has frontmatter. */
export type InboxItem = Range & {
	/** Its words, without the marker of a lone bullet or heading. */
	readonly text: string;
	/** The headings and lead-ins above it, outermost first. They may say what it is about. */
	readonly labels: readonly Block[];
	/** The footnotes and link addresses that it refers to. */
	readonly definitions: readonly Range[];
	/** `bare` is a heading with nothing under it, or a footnote that nothing refers to. */
	readonly kind: 'text' | 'bare' | 'file';
};

/** Other files, such as JSON or CSV, have a structure that splitting into paragraphs would destroy. */
export function isTextCapture({path}: Note): boolean {
	return /(\.(md|markdown|txt|text)|\/[^./]+)$/i.test(path);
}

/** Every line of text in a file is in one of its items, or is a label or a definition. */
export const itemsOf = memoize((saved: Note): InboxItem[] => {
	if (saved.frontmatter)
		return [{from: 0, to: saved.text.length, text: saved.text, labels: [], definitions: [], kind: 'file'}];
	const file = withoutSeparators(saved);
	const items = unitsOf(file).map(unit => itemOf(file, unit));
	const labels = new Set(file.blocks.flatMap(block => block.headings));
	const defined = new Set(items.flatMap(({definitions}) => definitions.map(({from}) => from)));
	const bare = file.blocks
		.filter(block => (isSectionHeading(block) ? !labels.has(block) : isLoneDefinition(file, block)))
		.filter(block => !defined.has(block.from) && !isContainerLabel(blockText(file.text, block)))
		.map((block): InboxItem => ({...itemOf(file, {...block, first: block, size: 1}), kind: 'bare'}));
	return [...items, ...bare].sort((a, b) => a.from - b.from);
});

/** What a file holds beside its items. Each goes when no item that stays needs it. */
export function framingOf(saved: Note): Range[] {
	const file = withoutSeparators(saved);
	const starts = new Set(itemsOf(saved).map(({from}) => from));
	const blocks = file.blocks.filter(block => isFraming(file, block) && !starts.has(block.from));
	return saved.frontmatter ? [] : blocks;
}

/**
 * The file with each `---` blanked that only parts two sentences, which markdown would read as underlining a heading.
 * Every position stays the same.
 */
const withoutSeparators = memoize((file: Note): Note => {
	const underlines = [...file.text.matchAll(/(?<=(?:[.!。！]|(?:\S+ ){4}\S+)[ \t]{0,8}\n)(?:-{3,}|={3,})[ \t]*$/gm)];
	const inCode = (index: number): boolean =>
		file.blocks.some(({kind, from, to}) => kind === 'code' && from <= index && index < to);
	const lines = underlines.flatMap(({0: line, index}) => (inCode(index) ? [] : {from: index, to: index + line.length}));
	return file.edited(lines.map(line => replaceRange(line, file.text.slice(line.from, line.to).replace(/./g, ' '))));
});

/** `size` counts its blocks. `endsInList` means a list under a lead-in, which a change of bullet does not end. */
type Unit = {readonly first: Block; readonly from: number; to: number; size: number; endsInList?: boolean};

function unitsOf(file: Note): Unit[] {
	const units: Unit[] = [];
	let open: Unit | undefined;
	for (const block of file.blocks) {
		const isInOwnLine = block.item && !block.isStep && file.text[block.group.from] !== '>';
		const {from, to} = (isInOwnLine && block.item) || block.group;
		if (isFraming(file, block)) {
			open = undefined;
		} else if (open && (from < open.to || continues(file, block, open))) {
			open.to = Math.max(open.to, to);
			open.size++;
			open.endsInList = block.item && (open.endsInList || (block.lead && !block.lead.item));
		} else {
			open = {first: block, from, to, size: 1};
			units.push(open);
		}
	}
	return units;
}

/** A list under a lead-in, numbered steps, code, a table, a Why and an exception make no sense alone. */
function continues(file: Note, block: Block, unit: Unit): boolean {
	if ((block.lead && block.lead.from >= unit.from) || (block.item && unit.endsInList)) return true;
	if (block.kind === 'code' || block.kind === 'table-head' || block.isStep) return true;
	const label = labelOf(blockText(file.text, block));
	if (label) return isRuleLabel(label);
	// Each bullet is captured by itself, so only a plain pointer ties it to the one before.
	return block.item ? opensWithPointer(file, block) : refersBack(file, block);
}

function isFraming(file: Note, block: Block): boolean {
	const isContainerLead = block.kind === 'paragraph' && !block.item && /[:：]\**$/.test(blockText(file.text, block));
	return (
		isSectionHeading(block) ||
		isLoneDefinition(file, block) ||
		(isContainerLead && isContainerLabel(blockText(file.text, block)))
	);
}

function isLoneDefinition(file: Note, block: Block): boolean {
	return !block.item && block.from === block.group.from && isDefinition(file, block);
}

function itemOf(file: Note, {first, from, to, size}: Unit): InboxItem {
	const isLone = size === 1 && (first.kind === 'heading' || (first.kind === 'item' && !first.isStep));
	const range = isLone && file.text[from] !== '>' ? first.content : {from, to};
	const source = file.text.slice(range.from, range.to).trimEnd();
	const text = isLone ? source.replace(/^ +/gm, '') : source;
	const lead = first.lead && isFraming(file, first.lead) ? [first.lead] : [];
	return {from, to, text, labels: [...first.headings, ...lead], definitions: definitionsFor(file, text), kind: 'text'};
}
