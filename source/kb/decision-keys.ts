// The keys of `.dream/decisions.json`. They are made from text as it is written, with no stemmer or word list. A change
// to what they hash voids what users have decided, so it needs a new format version.
import {type Claim, isRuleLabel, labelOf} from '../note/claims.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import {remember} from '../support/result-cache.ts';

/** Hashes what a note says. The keys of version 1 are built on another such hash. */
export type NoteHasher = (note: Note) => string;

const link = /\[\[|\]\((?!https?:)|\.md\b|\bmem:/;
const wordOrSymbol = /[\p{L}\p{M}\p{N}]+|[\p{Sm}\p{Sc}\p{So}]/gu;
const wordOrNumber = /[\p{L}\p{M}\p{N}]+(?:[.,:]\d+)*/gu;
const unspacedLetter = /[\u3040-\u30ff\u3400-\u9fff]/g;

/** Sentences with a link are left out, so that dream's own renaming and relinking do not change the hash. */
export const hashNote: NoteHasher = memoize((note: Note) =>
	remember('hashes', [note], '', () => {
		const unlinked = note.claims.filter(({text}) => !link.test(text));
		return digest('text', unlinked.flatMap(({text}) => foldCase(text).match(wordOrSymbol) ?? []).join(' '));
	}),
);

/** A proposal's files count by what they say if they are notes or inbox files, and else by their path. */
export function proposalKey(stage: string, topic: string, files: readonly Note[], hash = hashNote): string {
	return digest(stage, topic, ...files.map(file => (isKeyedByText(file) ? hash(file) : file.path)).sort());
}

export function isKeyedByText({role}: Note): boolean {
	return role === 'note' || role === 'inbox';
}

/** For a note that an undo concerned. */
export function noteKey(note: Note, hash = hashNote): string {
	return digest('note', hash(note));
}

/** For two notes that are fine as they are. */
export function pairKey(notes: readonly Note[], hash = hashNote): string {
	return digest('pair', ...notes.map(note => hash(note)).sort());
}

/** For two claims that are both true. It is the same in versions 1 and 2. */
export function claimsKey(claims: readonly Claim[]): string {
	return digest('dispute', ...claims.map(unwrapLines).sort());
}

/** For a forgotten sentence, in any case, spacing, punctuation and word order, and with or without a `**Why:**`. */
export function factKeys(sentence: string): string[] {
	const label = labelOf(sentence);
	return (isRuleLabel(label) ? [sentence, sentence.slice(label.length)] : [sentence]).map(text => {
		const words = foldCase(text).replace(unspacedLetter, ' $& ').match(wordOrNumber) ?? [];
		return digest('sentence', unique(words).sort().join(' '));
	});
}

function foldCase(text: string): string {
	return text.normalize('NFKC').toLowerCase();
}

function unwrapLines({text, block}: Claim): string {
	return block.kind === 'code' ? text.replaceAll('\r', '') : text.replace(/\n[ \t>]*/g, ' ').replace(/\s+/g, ' ');
}
