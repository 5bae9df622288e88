// The headings and lead-ins of entries, which an entry's own words often need.
import {type Block, blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {oneLine} from '../../support/text.ts';

/** Those over an entry, as in "Billing › Never do:". A note that is a file has none. */
export function headingsOver(note: Note | undefined): string {
	const words = (note ? linesOver(note) : []).map(line => oneLine(line.replace(/^#+ |\n[=-]+$|^\*\*|\*\*$/g, '')));
	return maskSecrets(words.join(' › '));
}

/** Some words about a note, after its headings if it is an entry that has any. */
export function underHeadings(note: Note | undefined, words: string): string {
	return [headingsOver(note), words].filter(Boolean).join(' › ');
}

/** The headings and lead-ins of some entries that have nothing under them in a file which those entries have left. */
export function findEmptied(file: Note, gone: readonly Note[]): Block[] {
	const lines = new Set(gone.flatMap(linesOver));
	const emptied: Block[] = [];
	let next: Block | undefined;
	for (const block of file.blocks.toReversed()) {
		// A lone `##` passes for the file's title, and yet names its entries.
		const isTheirs =
			lines.has(file.text.slice(block.from, block.to).trimEnd()) || (block === file.titleHeading && block.level > 1);
		if (isTheirs && !block.item && !heads(file, block, next)) emptied.push(block);
		else next = block;
	}
	return emptied.reverse();
}

function linesOver({entry, text, bodyFrom}: Note): string[] {
	return entry ? text.slice(0, bodyFrom).split('\n\n').filter(Boolean) : [];
}

function heads({text}: Note, block: Block, next: Block | undefined): boolean {
	if (!next) return false;
	if (block.kind === 'heading') return next.level === 0 || next.level > block.level;
	const isBold = (each: Block): boolean => /^\*\*[^*]+\*\*$/.test(blockText(text, each));
	return next.item !== undefined || (isBold(block) && next.kind !== 'heading' && !isBold(next));
}
