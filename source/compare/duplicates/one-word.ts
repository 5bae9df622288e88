import {coverKeyOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {merging} from '../thresholds.ts';

const word =
	/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]|[\p{L}\p{M}\p{N}]+|[^\s.,;:!"'`*_()–—。，、-]/gu;

/**
 * Whether each note has a sentence of its own, and the two are the same but for one word, however small: changed,
 * added or moved. It goes by the letters, since the word may be one that stems and stop lists cannot see.
 */
export function differInOneWord(a: Note, b: Note): boolean {
	const [mine, theirs] = [sentencesOf(a), sentencesOf(b)];
	const ownOf = (own: Sentences, other: Sentences): string[][] =>
		[...own].flatMap(([key, words]) => (other.has(key) ? [] : [words]));
	const wordings = new Map<string, string>();
	for (const words of ownOf(mine, theirs))
		for (const rest of withOneLeftOut(words)) wordings.set(rest, words.join(' '));
	return ownOf(theirs, mine).some(words =>
		withOneLeftOut(words).some(rest => wordings.has(rest) && wordings.get(rest) !== words.join(' ')),
	);
}

type Sentences = ReadonlyMap<string, string[]>;

const sentencesOf = memoize((note: Note): Sentences => {
	return new Map(
		note.claims
			.filter(({block}) => block !== note.titleHeading)
			.map(claim => [
				coverKeyOf(note, claim),
				claim.text.replace(/^(?:\*\*[^*]+\*\*:?\s*)?\P{L}*\p{Lu}/u, opening => opening.toLowerCase()).match(word) ?? [],
			]),
	);
});

function withOneLeftOut(words: readonly string[]): string[] {
	const shorter =
		words.length > merging.maxWordsToLeaveOut ? [] : words.map((_word, place) => words.toSpliced(place, 1));
	return [words, ...shorter].map(rest => rest.join(' '));
}
