import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {nextLineStart} from '../note/splice.ts';

/** Frontmatter values that are ambiguous or unreadable. */
export function checkFields({notes}: Draft): Finding[] {
	return notes.flatMap(note =>
		note.fields.doubts.map(({at, message}) =>
			quotedFinding('unreadable-field', 'error', [quote(note, {from: at, to: nextLineStart(note.text, at)})], message),
		),
	);
}
