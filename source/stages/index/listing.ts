import {type IndexEntry, indexEntries} from '../../kb/index-entries.ts';
import {markdownTarget} from '../../kb/write-links.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import {withoutLinkMarkup} from '../../note/links.ts';
import type {Note} from '../../note/note.ts';
import {type Range, rangeAt} from '../../note/splice.ts';
import {type Removal, removal} from '../../pass/proposal.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {shorten} from '../../support/text.ts';
import {gistOf} from '../shared/describe.ts';

const maxHookLength = 150;

/** `- [Title](file) — hook`, with the note's words kept from acting as markup. */
export function entryLine(indexPath: string, note: Note): string {
	const title = inert(shorten(maskSecrets(withoutLinkMarkup(note.title)), 100))
		.replace(/`/g, '')
		.replace(/(?<!\\)[[\]]|\\$/g, '\\$&');
	return `- [${title || 'Note'}](${markdownTarget(indexPath, note.path)}) — ${generatedHook(note)}\n`;
}

export function generatedHook(note: Note): string {
	return inert(gistOf(note, maxHookLength));
}

/** A sentence of a note, fit to stand on a line of the index. */
export function hookOf(sentence: string): string {
	return inert(shorten(maskSecrets(withoutLinkMarkup(sentence)), maxHookLength));
}

function inert(text: string): string {
	return text.replace(/<(?=[!/a-z])/gi, '\\<').replace(/\[\[/g, '[\\[');
}

/** What a new entry's words come from. */
export function entrySources(note: Note): string[] {
	return [note.path, note.title, note.fields.type, gistOf(note, maxHookLength)];
}

/** Entries that may be moved or dropped as a line by themselves. */
export function looseEntries(index: Note): IndexEntry[] {
	return indexEntries(index).filter(entry => !entry.hasChildren && !index.isLockedAt(entry.from));
}

/** What a line is read under, outermost first: its headings, then its lead-in, parent items or table header. */
export function contextOf(index: Note, {from}: Range): Block[] {
	const block = rangeAt(index.blocks, from);
	const leads: Block[] = [];
	for (let lead = block?.lead; lead; lead = lead.lead) leads.unshift(lead);
	const title = index.titleHeading?.level === 1 ? index.titleHeading : undefined;
	return [...(block?.headings ?? []).filter(heading => heading !== title), ...leads];
}

/** Whether a heading names a type, as "Feedback", "Projects" or "User notes" do. */
export function namesType(index: Note, heading: Block | undefined, type: string): boolean {
	const words = heading && blockText(index.text, heading).replaceAll('\\', '').toLowerCase();
	return words === type || words?.replace(/ (notes|memories)$|s$/, '') === type.replace(/s$/, '');
}

/** Names the claims on some lines of an index, given in order. */
export function claimsOn(index: Note, lines: readonly Range[]): Removal[] {
	return lines.length === 0
		? []
		: index.claims.filter(({from}) => rangeAt(lines, from)).map(({text}) => removal(index, text));
}

/** Whole lines, even where the file ends without a line break. */
export function linesAt(index: Note, position: number, lines: string): {from: number; to: number; text: string} {
	const needsBreak = position > 0 && index.text[position - 1] !== '\n';
	return {from: position, to: position, text: needsBreak ? `\n${lines}` : lines};
}
