import type {Draft} from '../kb/draft.ts';
import {type Evidence, type Finding, quote, quotedFinding} from '../kb/finding.ts';
import type {Layout} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import {lineStart, nextLineStart} from '../note/splice.ts';

/** Frontmatter values that are ambiguous or unreadable. */
export function checkFields({notes}: Draft): Finding[] {
	return notes.flatMap(note =>
		note.fields.unreadable.map(({at, message}) =>
			quotedFinding('unreadable-field', 'error', [quoteLine(note, at)], message),
		),
	);
}

/** Frontmatter that dream reads, and that other programs miss because of its fences. */
export function checkFences({notes, kb}: Draft): Finding[] {
	return notes.flatMap(note =>
		findFenceFaults(note, kb.layout).map(({at, message}) =>
			quotedFinding('frontmatter', 'warning', [quoteLine(note, at)], message),
		),
	);
}

function findFenceFaults(note: Note, {maxFrontmatterLines}: Layout): {at: number; message: string}[] {
	const {frontmatter, text} = note;
	if (!frontmatter || frontmatter.problem) return [];
	const faults = [];
	if (!text.startsWith('---')) {
		const message = 'Other programs see no frontmatter after a blank line. Make --- the first line.';
		faults.push({at: frontmatter.from - 1, message});
	}
	if (text.startsWith('...', frontmatter.to)) {
		const message = 'Some parsers fail on frontmatter that is closed by "...". Close it with ---.';
		faults.push({at: frontmatter.to, message});
	}
	if (maxFrontmatterLines && note.fields.description && note.lineAt(frontmatter.to) > maxFrontmatterLines) {
		const message = `The agent misses the description when the frontmatter closes after line ${maxFrontmatterLines}. Shorten it.`;
		faults.push({at: frontmatter.to, message});
	}
	return faults;
}

function quoteLine(note: Note, at: number): Evidence {
	return quote(note, {from: lineStart(note.text, at), to: nextLineStart(note.text, at)});
}
