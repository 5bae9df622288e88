import {isEveryday} from '../../language/everyday.ts';
import {tokenize} from '../../language/tokenize.ts';
import type {Claim} from '../../note/claims.ts';
import type {Splice} from '../../note/splice.ts';
import {capitalize} from '../../support/text.ts';

/** A whole sentence that says nothing. */
const fillerSentence =
	/^(?:(?:i )?hope (?:this|that) helps|let me know if (?:you have (?:any )?(?:other |more )?questions|you need anything(?: else)?|anything is unclear)|(?:please )?keep (?:this|that) in mind|(?:that'?s|that is) (?:all|it)(?: for now)?|(?:this|that) is (?:just )?(?:good|important|useful) to (?:know|remember|note)|(?:just )?fyi|thanks(?: for reading)?|good luck|happy coding|anyway|(?:this is )?just a (?:quick )?note)[.!]*$/i;

/** An opening that says nothing. */
const fillerOpening =
	/^(?:(?:basically|obviously|of course|needless to say|as (?:you know|we all know|(?:previously |already )?(?:mentioned|noted|discussed)(?: above| before| earlier| previously)?)|for what it'?s worth|just so you know|to be honest|fyi),|(?:it(?: is|'s) (?:worth (?:noting|mentioning)|important to (?:note|remember))|it should be noted|please note|(?:please )?keep in mind) that) (?=\S)/i;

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
