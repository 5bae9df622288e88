import {type Block, blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {type Range, replaceRange} from '../../note/splice.ts';
import {memoize} from '../../support/memoize.ts';
import {definitionsFor, isSectionHeading} from '../shared/passages.ts';
import {isContainerLabel} from './labels.ts';
import {isFraming, isLoneDefinition, type Unit, unitsOf} from './units.ts';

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

/** Under a full stop any rule parts two items. Under five words with none, only the shortest does. */
const separator = /(?:(?<=[.!。！][ \t]{0,8}\n)(?:-{3,}|={3,})|(?<=(?:\S+ ){4}\S+[ \t]{0,8}\n)---)[ \t]*$/gm;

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
	const underlines = [...file.text.matchAll(separator)];
	const inCode = (index: number): boolean =>
		file.blocks.some(({kind, from, to}) => kind === 'code' && from <= index && index < to);
	const lines = underlines.flatMap(({0: line, index}) => (inCode(index) ? [] : {from: index, to: index + line.length}));
	return file.edited(lines.map(line => replaceRange(line, file.text.slice(line.from, line.to).replace(/./g, ' '))));
});

function itemOf(file: Note, {first, from, to, size}: Unit): InboxItem {
	const isLone = size === 1 && (first.kind === 'heading' || (first.kind === 'item' && !first.isStep));
	const range = isLone && file.text[from] !== '>' ? first.content : {from, to};
	const source = file.text.slice(range.from, range.to).trimEnd();
	const text = isLone ? source.replace(/^ +/gm, '') : source;
	const lead = first.lead && isFraming(file, first.lead) ? [first.lead] : [];
	return {from, to, text, labels: [...first.headings, ...lead], definitions: definitionsFor(file, text), kind: 'text'};
}
