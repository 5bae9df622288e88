import {tokenize} from './tokenize.ts';
import {exactPattern} from './word-lists.ts';

const disclaimer = exactPattern('disclaimers');

/** Whether some words say that what they speak of does not hold, as "rejected", "wrong" and "never" do. */
export function holdsDisclaimer(text: string): boolean {
	return tokenize(text).some(token => token.kind === 'negation' || disclaimer.test(token.text));
}
