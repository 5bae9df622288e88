import type {Token} from '../language/tokens.ts';
import type {Note} from '../note/note.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import {isAssertion, type Statement, statementsOf, termsOf} from './statements.ts';

/** Names what a note says. dream's own renaming and relinking leave it the same, and its owner's edits do not. */
export const fingerprintOf = memoize((note: Note): string => {
	const unlinked = statementsOf(note).filter(
		({tokens}) => !tokens.some(({kind, text}) => kind === 'link' || text.endsWith('.md')),
	);
	return digest(unlinked.flatMap(({tokens}) => tokens.map(({key}) => key)).join('\0'));
});

/** Names "these two are fine as they are". */
export function pairKey(notes: readonly Note[]): string {
	return digest('pair', ...notes.map(fingerprintOf).sort());
}

/** Recognises a fact again without holding its text, whatever its word order, case and punctuation. */
export function factKey(tokens: readonly Token[]): string {
	return digest('fact', [...new Set(termsOf(tokens).map(({key}) => key))].sort().join('\0'));
}

/** Shorter statements are too common to stand for a fact. */
export function isFact(statement: Statement): boolean {
	return isAssertion(statement) && termsOf(statement.tokens).length >= 2;
}
