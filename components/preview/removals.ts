import type {Draft} from '../../source/kb/draft.ts';
import type {Choice} from '../../source/pass/proposal.ts';
import {oneLine, plural} from '../../source/support/text.ts';
import {type Line, span} from '../text/line.ts';

/** What an answer takes away, in a sentence. It has nothing to say of an answer that removes no claim. */
export function removalLine(draft: Draft, {edits, removes}: Choice): Line | undefined {
	const claimsOf = (origin: string): string[] => draft.byOrigin(origin)?.claims.map(({text}) => text) ?? [];
	const deleted = edits.flatMap(edit =>
		edit.kind === 'delete' && !edit.isMerged ? (draft.files.get(edit.path) ?? []) : [],
	);
	const [note] = deleted;
	if (note) return [span(`removes the whole note, with its ${plural(note.claims.length, 'claim')}`, 'bad')];
	const lost = removes.filter(({note, text}) => claimsOf(note).includes(text));
	if (lost.length === 0) return undefined;
	return [span('removes ', 'bad'), span(lost.map(({text}) => `"${oneLine(text)}"`).join(', '))];
}
