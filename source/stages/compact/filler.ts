import {isEveryday} from '../../language/everyday.ts';
import {tokenize} from '../../language/tokenize.ts';
import {anyOf} from '../../language/word-lists.ts';
import type {Claim} from '../../note/claims.ts';
import type {Splice} from '../../note/splice.ts';
import {capitalize} from '../../support/text.ts';

const fillerSentence = new RegExp(`^${anyOf('fillerSentences')}[.!]*$`, 'i');

const fillerOpening = new RegExp(String.raw`^(?:${anyOf('fillerAsides')},|${anyOf('fillerClauses')} that) (?=\S)`, 'i');

export function isFiller({text}: Claim): boolean {
	return fillerSentence.test(text);
}

/** The filler that opens a sentence, with the space after it. */
export function fillerOpeningOf({text}: Claim): string {
	return fillerOpening.exec(text)?.[0] ?? '';
}

export function cutFillerOpening(claim: Claim): Splice {
	const {from, text} = claim;
	const {length} = fillerOpeningOf(claim);
	// A name such as npm keeps its small letter.
	const [word = ''] = /^[a-z]+(?= )/.exec(text.slice(length)) ?? [];
	const opening = tokenize(word).every(token => !token.isTerm || isEveryday(token)) ? word : '';
	return {from, to: from + length + opening.length, text: capitalize(opening)};
}
