import type {Note} from '../note/note.ts';
import {splitLines} from '../note/splice.ts';

/** An agent loads this much of `MEMORY.md` when it starts, and never sees the rest. */
export const indexBudget = {lines: 200, characters: 25_000} as const;

export type IndexUse = {
	readonly lines: number;
	readonly characters: number;
	/** Where the first line starts that the agent does not get whole, if there is one. */
	readonly cutAt?: number;
};

/** Counts as Claude Code does: without frontmatter and HTML comments. */
export function measureIndex(index: Note): IndexUse {
	const hidden = index.blocks.filter(
		({kind, content}) => kind === 'html' && index.text.startsWith('<!--', content.from),
	);
	const first = index.blocks.find(block => !hidden.includes(block))?.from ?? index.text.length;
	const end = index.text.trimEnd().length;
	let [lines, characters] = [0, 0];
	let cutAt: number | undefined;
	for (const {from, to} of splitLines(index.text)) {
		if (from < first || from >= end || hidden.some(block => from >= block.from && from < block.to)) continue;
		lines++;
		characters += Math.min(to, end) - from;
		if (lines > indexBudget.lines || characters > indexBudget.characters) cutAt ??= from;
	}
	return {lines, characters, cutAt};
}
