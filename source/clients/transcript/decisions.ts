import {paragraphsOf} from './prose.ts';

const cue =
	/\b(?:decided|decision|agreed|chose|chosen|settled on|opted|instead of|rather than|root cause|go(?:ing)? with|stick(?:ing)? with|switch(?:ed|ing)? to|(?:we|I)(?:['’]ll| will| won['’]t| will not) (?:use|keep|drop|store)|let['’]s (?:use|keep|drop|not))\b/i;

export function mayHoldDecision(message: string): boolean {
	return cue.test(message);
}

/** The sentences of a message that settle something, in order. */
export function decisionsIn(message: string): string[] {
	return paragraphsOf(message)
		.flatMap(({sentences}) => sentences)
		.filter(sentence => cue.test(sentence) && !sentence.endsWith('?'));
}
