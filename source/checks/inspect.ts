import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {nextLineStart} from '../note/splice.ts';

/** What is wrong in the KB as it is on disk, and that no stage can fix. */
export async function inspect(loaded: Draft): Promise<Finding[]> {
	return loaded.notes.flatMap(note =>
		note.fields.doubts.map(({at, message}) =>
			quotedFinding('unreadable-field', 'error', [quote(note, {from: at, to: nextLineStart(note.text, at)})], message),
		),
	);
}
