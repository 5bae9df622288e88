import type {Note} from '../../note/note.ts';
import {holdsWordsOf} from '../../recall/holds-words.ts';
import {maskSecrets} from '../../secrets/secrets.ts';
import {shorten} from '../../support/text.ts';

const maxShown = 5;

/** What a yes deletes that neither the title nor the query tells of. `others` go with the note, and have no title shown. */
export function describeWhatElseGoes(note: Note, others: readonly Note[], query: string): string | undefined {
	const claims = [note, ...others].flatMap(each => each.claims).filter(({block}) => block.kind !== 'heading');
	const isMatch = holdsWordsOf(query);
	// An entry's title is its first claim. A note's only claim is what the note is.
	const unseen = claims.slice(note.entry || claims.length === 1 ? 1 : 0);
	const rest = others.length > 0 ? unseen : unseen.filter(({text}) => !isMatch(text));
	if (rest.length === 0) return undefined;
	const shown = rest.slice(0, maxShown).map(({text}) => `"${shorten(maskSecrets(text), 60)}"`);
	return `A yes also deletes ${shown.join(', ')}${rest.length > maxShown ? ` and ${rest.length - maxShown} more` : ''}`;
}
