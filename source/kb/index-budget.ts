import type {Note} from '../note/note.ts';
import {type Range, rangeAt, splitLines} from '../note/splice.ts';
import {memoize} from '../support/memoize.ts';

/** An agent loads this much of `MEMORY.md` when it starts, and never sees the rest. */
export const indexBudget = {lines: 200, characters: 25_000} as const;

export type IndexUse = {
	readonly lines: number;
	readonly characters: number;
	/** Where the first line starts that the agent does not get whole, if there is one. */
	readonly cutAt?: number;
};

/** Counts as Claude Code does: without frontmatter and HTML comments. What follows a comment on its line counts. */
export const measureIndex = memoize((index: Note): IndexUse => {
	const comments = findComments(index);
	const end = index.text.trimEnd().length;
	let [lines, characters] = [0, 0];
	let cutAt: number | undefined;
	for (const {from, to} of splitLines(index.text)) {
		if (from < index.bodyFrom || from >= end) continue;
		const commentEnd = rangeAt(comments, from)?.to;
		const shown = index.text.slice(commentEnd ?? from, Math.min(to, end));
		if (shown.trim() === '' && (commentEnd !== undefined || lines === 0)) continue;
		lines++;
		characters += shown.length;
		if (lines > indexBudget.lines || characters > indexBudget.characters) cutAt ??= from;
	}
	return {lines, characters, cutAt};
});

export function fitsBudget(index: Note): boolean {
	return measureIndex(index).cutAt === undefined;
}

/** The comments that open a line, each from the start of that line. One that never closes hides nothing. */
function findComments({text, blocks}: Note): Range[] {
	return blocks.flatMap(({kind, from, content}) => {
		const source = kind === 'html' ? text.slice(from, content.to) : '';
		const close = source.trimStart().startsWith('<!--') ? source.indexOf('-->') : -1;
		return close === -1 ? [] : [{from, to: from + close + '-->'.length}];
	});
}
