// Version 1 of `.dream/decisions.json` hashed stems. A hash cannot be converted, so its keys stay in the file and in
// history, and are looked up beside today's. Nothing new is stored with them. They rest on the tokeniser, which
// `test/compare/version-1-keys.test.ts` pins.

import type {NoteHasher} from '../kb/decision-keys.ts';
import type {Claim} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import {remember} from '../support/result-cache.ts';
import {languageOf, termsOf, tokensOfClaim} from './statements.ts';

export const hashNoteV1: NoteHasher = memoize((note: Note) =>
	remember('hashes-1', [note], '', () => {
		const unlinked = note.claims
			.map(claim => tokensOfClaim(claim, languageOf(note)))
			.filter(tokens => !tokens.some(({kind, text}) => kind === 'link' || text.endsWith('.md')));
		return digest(unlinked.flatMap(tokens => tokens.map(({key}) => key)).join('\0'));
	}),
);

/** Version 1 made these changes as part of their stage's one proposal for a note, which had no topic. */
export function topicV1(stage: string, topic: string): string {
	return ['compact doubtful', 'frontmatter rename'].includes(`${stage} ${topic}`) ? '' : topic;
}

export function factKeyV1(note: Note, claim: Claim): string {
	const tokens = tokensOfClaim(claim, languageOf(note));
	const stems = unique(termsOf(tokens).map(({key}) => key));
	return digest('fact', stems.sort().join('\0'));
}
