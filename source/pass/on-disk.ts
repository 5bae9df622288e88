import type {Draft} from '../kb/draft.ts';
import type {Evidence} from '../kb/finding.ts';
import type {Note} from '../note/note.ts';
import {groupBy, maxBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';

/** Gives quotations the line numbers that they have on disk, where an earlier stage has moved them. */
export function onDisk(evidence: readonly Evidence[], draft: Draft, loaded: Draft): Evidence[] {
	return evidence.map(quoted => {
		const [now, original] = [draft.byOrigin(quoted.note), loaded.files.get(quoted.note)];
		if (!now || !original || now === original) return quoted;
		const twins = lineNumbersOf(original).get(linesOf(now)[quoted.line - 1] ?? '') ?? [];
		const shifted = quoted.line - now.lineAt(now.bodyFrom) + original.lineAt(original.bodyFrom);
		const line = maxBy(twins.slice(0, 100), number => -Math.abs(number - shifted));
		return {...quoted, line: line ?? Math.max(1, Math.min(shifted, linesOf(original).length))};
	});
}

const linesOf = memoize((note: Note) => note.text.split('\n'));

const lineNumbersOf = memoize((note: Note) =>
	groupBy(
		linesOf(note).map((_line, index) => index + 1),
		number => linesOf(note)[number - 1],
	),
);
