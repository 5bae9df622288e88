import {structuredPatch} from 'diff';
import {maskSecrets} from '../secrets/secrets.ts';
import {memoize} from '../support/memoize.ts';
import type {FileChange} from './plan.ts';

/** `lines` start with a space, `-`, `+` or a backslash, as in a patch. */
export type Hunk = {readonly header: string; readonly lines: readonly string[]};

type Text = {readonly text: string};

/** Past this many changed lines a minimal diff costs more than it tells. */
const maxEdits = 2000;

/** The difference in one file, with secrets masked. A line that is being redacted still shows as changed. */
export function hunksOf({before, after}: {readonly before?: Text; readonly after?: Text}, context = 3): Hunk[] {
	const [oldText = '', newText = ''] = [before?.text, after?.text];
	const [oldLines = [], newLines = []] = [before, after].map(file => (file ? maskedLinesOf(file) : []));
	const hunks = structuredPatch('', '', oldText, newText, '', '', {context, maxEditLength: maxEdits})?.hunks ?? [
		wholeFile(oldText, newText),
	];

	return hunks.map(hunk => {
		let [oldLine, newLine] = [hunk.oldStart - 1, hunk.newStart - 1];
		const lines = hunk.lines.map(line => {
			if (line.startsWith('+')) return `+${newLines[newLine++]}`;
			if (line.startsWith(' ')) newLine++;
			return line.startsWith('\\') ? line : `${line.charAt(0)}${oldLines[oldLine++]}`;
		});
		const span = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
		return {header: `@@ -${span(hunk.oldStart, hunk.oldLines)} +${span(hunk.newStart, hunk.newLines)} @@`, lines};
	});
}

/** A review previews many changes to the same index. */
const maskedLinesOf = memoize((file: Text) => maskSecrets(file.text).split('\n'));

export function formatDiff(changes: readonly FileChange[]): string {
	return changes
		.flatMap(change => [
			`--- ${change.before ? `a/${change.before.path}` : '/dev/null'}`,
			`+++ ${change.after ? `b/${change.after.path}` : '/dev/null'}`,
			...hunksOf(change).flatMap(({header, lines}) => [header, ...lines]),
		])
		.join('\n');
}

function wholeFile(
	oldText: string,
	newText: string,
): {oldStart: number; oldLines: number; newStart: number; newLines: number; lines: string[]} {
	const linesOf = (text: string, mark: string): string[] =>
		text === ''
			? []
			: text
					.replace(/\n$/, '')
					.split('\n')
					.map(line => mark + line);
	const [removed, added] = [linesOf(oldText, '-'), linesOf(newText, '+')];
	return {oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added]};
}
