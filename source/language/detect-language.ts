import {maxBy} from '../support/collections.ts';
import type {Language} from './languages.ts';
import {alphabeticLanguages, vocabularies} from './languages.ts';
import {splitList} from './word-lists.ts';

/** A note's opening shows its language. The lengths are in characters. */
const quickSampleLength = 400;
const sampleLength = 800;
const maxSampleWords = 60;

/** The share of a text's words that must be one language's function words. */
const minFunctionWordShare = 0.1;

/** Accented letters may belong to a language that dream does not know, so such a text needs more. */
const minFunctionWordShareIfAccented = 0.15;

/** A line with fewer words may have no function word to go by, and is taken for English. */
export const minWordsToTell = 8;

export const functionWords = alphabeticLanguages.map(language => ({
	language,
	words: new Set(Object.values(vocabularies[language].grammar).flatMap(splitList)),
}));

/** Two words that no other language has, before any letter that English lacks. It spares most notes the count. */
const englishOpening = /^(?:[^\xc0-\u1fff\u3000-\uffff]*?\b(?:[Tt]he|and|with|that|from) ){2}/;

/** The language of a note, or nothing if dream has no grammar for it and so cannot see its negations. */
export function detectLanguage(text: string): Language | undefined {
	if (englishOpening.test(text.slice(0, quickSampleLength))) return 'en';
	const sample = text
		.slice(0, sampleLength)
		.replace(/```[\s\S]*?(```|$)|`[^`]*`|\S*\/\S*/g, ' ')
		.toLowerCase();
	const isAscii = !/[^\0-\x7f\u2000-\u2bff]/.test(sample);
	const words =
		(isAscii ? sample.match(/[a-z]+/g) : sample.normalize('NFC').match(/[a-zà-\u1fff]+/g))?.slice(0, maxSampleWords) ??
		[];
	const count = (pattern: RegExp): number => (isAscii ? 0 : (sample.match(pattern)?.length ?? 0));

	if (count(/[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g) > words.length / 2) {
		if (count(/[\uac00-\ud7af]/g) > 0) return 'ko';
		return count(/[\u3040-\u30ff]/g) > 0 ? 'ja' : 'zh';
	}
	const hitsOf = (known: ReadonlySet<string>): number =>
		words.reduce((hits, word) => hits + Number(known.has(word)), 0);
	// "Come", "die" and "per" are function words elsewhere, so one hit is not enough to leave English.
	const best = maxBy(functionWords, ({language, words: known}) => hitsOf(known) + Number(isAscii && language === 'en'));
	const foreignLetters = count(/[à-\u1fff]/g);
	const minShare = foreignLetters > 0 ? minFunctionWordShareIfAccented : minFunctionWordShare;
	if (best && hitsOf(best.words) >= Math.max(1, words.length * minShare)) return best.language;
	return foreignLetters === 0 && words.length < minWordsToTell ? 'en' : undefined;
}
