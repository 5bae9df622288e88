import {tokenize} from '../language/tokenize.ts';
import {uniqueBy} from '../support/collections.ts';

/** A quick test, for more text than could be indexed, of whether it has a phrase's words: all, or `enough` of them. */
export function holdsWordsOf(phrase: string, enough = (count: number): number => count): (text: string) => boolean {
	const terms = uniqueBy(
		tokenize(phrase).filter(({isTerm}) => isTerm),
		({key}) => key,
	).map(({text, key}) => [text.toLowerCase(), key.toLowerCase()]);
	return text => {
		const lower = text.toLowerCase();
		const held = terms.filter(forms => forms.some(form => lower.includes(form))).length;
		return held > 0 && held >= Math.min(terms.length, enough(terms.length));
	};
}
