import type {Claim} from '../../note/claims.ts';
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
	const ownOf = (own: Sentences, other: Sentences): Claim[] =>
		[...own].flatMap(([key, claim]) => (other.has(key) ? [] : claim));
	const [onlyMine, onlyTheirs] = [ownOf(mine, theirs), ownOf(theirs, mine)];
	if (onlyMine.length === 0 || onlyTheirs.length === 0) return false;
	const wordings = new Map<string, string>();
	for (const words of onlyMine.map(wordsOf))
		for (const rest of withOneLeftOut(words)) wordings.set(rest, words.join(' '));
	return onlyTheirs
		.map(wordsOf)
		.some(words => withOneLeftOut(words).some(rest => wordings.has(rest) && wordings.get(rest) !== words.join(' ')));
}

type Sentences = ReadonlyMap<string, Claim>;

const sentencesOf = memoize((note: Note): Sentences => {
	const claims = note.claims.filter(({block}) => block !== note.titleHeading);
	return new Map(claims.map(claim => [coverKeyOf(note, claim), claim]));
});

function wordsOf({text}: Claim): string[] {
	return text.replace(/^(?:\*\*[^*]+\*\*:?\s*)?\P{L}*\p{Lu}/u, opening => opening.toLowerCase()).match(word) ?? [];
}

function withOneLeftOut(words: readonly string[]): string[] {
	const shorter =
		words.length > merging.maxWordsToLeaveOut ? [] : words.map((_word, place) => words.toSpliced(place, 1));
	return [words, ...shorter].map(rest => rest.join(' '));
}
