import {maxBy} from '../support/collections.ts';
import type {Language} from './languages.ts';
import {alphabeticLanguages, vocabularies} from './languages.ts';
import {splitList} from './word-lists.ts';

const functionWords = alphabeticLanguages.map(language => ({
	language,
	words: new Set(Object.values(vocabularies[language].grammar).flatMap(splitList)),
}));

/** Two words that no other language has, before any letter that English lacks. It spares most notes the count. */
const plainlyEnglish = /^(?:[^\xc0-\u1fff\u3000-\uffff]*?\b(?:[Tt]he|and|with|that|from) ){2}/;

/** The language of a note, or nothing if dream has no grammar for it and so cannot see its negations. */
export function detectLanguage(text: string): Language | undefined {
	if (plainlyEnglish.test(text.slice(0, 400))) return 'en';
	const sample = text
		.slice(0, 800)
		.replace(/```[\s\S]*?(```|$)|`[^`]*`|\S*\/\S*/g, ' ')
		.toLowerCase();
	const isAscii = !/[^\0-\x7f\u2000-\u2bff]/.test(sample);
	const words =
		(isAscii ? sample.match(/[a-z]+/g) : sample.normalize('NFC').match(/[a-zà-\u1fff]+/g))?.slice(0, 60) ?? [];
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
	if (best && hitsOf(best.words) >= Math.max(1, words.length * (foreignLetters > 0 ? 0.15 : 0.1))) return best.language;
	// A terse line has no function words to go by.
	return foreignLetters === 0 && words.length < 8 ? 'en' : undefined;
}
