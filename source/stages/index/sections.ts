// The sections of a generated index, one for each type of note.
import {noteTypes} from '../../kb/detect-layout.ts';
import type {Draft} from '../../kb/draft.ts';
import type {IndexEntry} from '../../kb/index-entries.ts';
import {exactPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {appendParagraph} from '../../note/splice.ts';
import type {Removal} from '../../pass/proposal.ts';
import {compareText, groupBy, unique} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {capitalize} from '../../support/text.ts';
import {claimsOn, contextOf, linesAt, looseEntries, namesType} from './listing.ts';

export type Line = {readonly note: Note; readonly text: string};

/** An index after some of its lines moved or went, and those lines. */
type Regrouped = {readonly index: Note; readonly moved: readonly Line[]; readonly removes: readonly Removal[]};

const catchAllHeading = exactPattern('catchAllHeadings');

/** Moves each entry under the heading of its type, unless the owner's own heading or lead-in says something about it. */
export function regroup(draft: Draft, index: Note, added: readonly Line[] = []): Regrouped {
	const taken: IndexEntry[] = [];
	const moved: Line[] = [];
	for (const entry of looseEntries(index)) {
		const note = draft.resolver.noteAt(entry.link, index.path);
		const text = `${index.text.slice(entry.from, entry.to).trim()}\n`;
		if (note?.role !== 'note' || !/^[-*+] /.test(text)) continue;
		const context = contextOf(index, entry);
		if (namesType(index, context.at(-1), note.fields.type) || !context.every(block => onlySorts(draft, index, block)))
			continue;
		taken.push(entry);
		moved.push({note, text});
	}
	const filled = addByType(draft, index.edited(removeRanges(index.text, taken)), [...moved, ...added]);
	const {index: result, removes} = dropEmptySections(draft, filled);
	return {index: result, moved, removes: [...claimsOn(index, taken), ...removes]};
}

/** Puts lines at the end of their type's section, which is made if there is none. */
export function addByType(draft: Draft, index: Note, lines: readonly Line[]): Note {
	if (lines.length === 0) return index;
	// Under the last of several top headings, a lower one would be read as part of it.
	const mark = index.blocks.some(block => block.level === 1 && block !== index.titleHeading) ? '#' : '##';
	const newSections: string[] = [];
	const splices = [
		...groupBy(
			lines.toSorted((a, b) => byType(a.note, b.note)),
			({note}) => note.fields.type,
		),
	].flatMap(([type, group]) => {
		const text = group.map(line => line.text).join('');
		const last = index.blocks.findLast(block => endsSectionOf(draft, index, block, type));
		if (last && !index.isLockedAt(last.from)) return linesAt(index, last.group.to, last.item ? text : `\n${text}`);
		newSections.push(`${mark} ${capitalize(type).replace(/[\\[\]<`*#]/g, '\\$&')}\n\n${text.trimEnd()}`);
		return [];
	});
	return index.edited(
		newSections.length > 0 ? [...splices, appendParagraph(index.text, newSections.join('\n\n'))] : splices,
	);
}

/** What an agent most needs comes first, where the budget cannot cut it off. */
export function byType({fields: a}: Note, {fields: b}: Note): number {
	const rank = (type: string): number => (noteTypes.includes(type) ? noteTypes.indexOf(type) : noteTypes.length);
	return rank(a.type) - rank(b.type) || compareText(a.type, b.type);
}

/** Whether a line after this block would stand under the type's heading, and under no words of the owner's. */
function endsSectionOf(draft: Draft, index: Note, block: Block, type: string): boolean {
	const heading = block.kind === 'heading' ? block : block.headings.at(-1);
	if (!heading || !namesType(index, heading, type) || block.lead) return false;
	const isLeadIn = block.kind === 'paragraph' && index.blocks.some(({lead}) => lead === block);
	return !isLeadIn && contextOf(index, heading).every(outer => onlySorts(draft, index, outer));
}

/** Whether a block is a heading that says no more than a type does, so that nothing is lost with it. */
function onlySorts(draft: Draft, index: Note, block: Block): boolean {
	if (block.kind !== 'heading') return false;
	return (
		catchAllHeading.test(blockText(index.text, block)) || typesIn(draft).some(type => namesType(index, block, type))
	);
}

const typesIn = memoize(({noteFiles}: Draft) =>
	unique([...noteTypes, 'unknown', ...noteFiles.map(({fields}) => fields.type)]),
);

function dropEmptySections(draft: Draft, index: Note): Pick<Regrouped, 'index' | 'removes'> {
	const empty = index.blocks.filter((block, place) => {
		const next = index.blocks[place + 1];
		const isEmpty = block.level > 1 && (!next || (next.level > 0 && next.level <= block.level));
		return isEmpty && onlySorts(draft, index, block) && !index.isLockedAt(block.from);
	});
	if (empty.length === 0) return {index, removes: []};
	const rest = dropEmptySections(draft, index.edited(removeRanges(index.text, empty)));
	return {index: rest.index, removes: [...claimsOn(index, empty), ...rest.removes]};
}
