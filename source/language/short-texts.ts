// A few words seldom show their language, and read in the wrong one they hide their negation.
import {maxBy} from '../support/collections.ts';
import {detectLanguage, functionWords, minWordsToTell} from './detect-language.ts';
import {type Language, vocabularies} from './languages.ts';
import {splitList} from './word-lists.ts';

type Reading = {
	readonly words: readonly string[];
	readonly language: Language | undefined;
	readonly denies: boolean;
	/** It has a function word of English, and is read as English. */
	readonly isEnglish: boolean;
};

const maxShortLength = 120;

const grammars = functionWords.map(({language, words}) => ({
	language,
	known: words,
	negations: new Set(splitList(vocabularies[language].grammar.negation)),
}));

/** The language of each short text among those of one file. The others have none, and show their own. */
export function detectShortTexts(texts: readonly string[], ofFile: Language | undefined): (Language | undefined)[] {
	const readings = texts.map(text => (text.length > maxShortLength ? undefined : readShort(text, ofFile)));
	// "Trinkt Kaffee" has no function word, and must be read as "Trinkt keinen Kaffee" is for the two to meet.
	const inDenials = new Map(
		readings.flatMap(reading =>
			reading?.denies ? reading.words.map(word => [word.toLowerCase(), reading.language]) : [],
		),
	);
	return readings.map(reading => {
		if (!reading || reading.denies || reading.isEnglish) return reading?.language;
		const found = reading.words.flatMap(word => inDenials.get(word.toLowerCase()) ?? []);
		return found.length > reading.words.length / 2 ? found.at(-1) : reading.language;
	});
}

/** Of the languages that know the most of its words, one that sees a negation comes first, and then that of the file. */
function readShort(text: string, ofFile: Language | undefined): Reading | undefined {
	const prose = text.normalize('NFC').replace(/`[^`]*`|\S*\/\S*/g, ' ');
	// A capital inside a sentence marks a name, as in "Open Sans".
	const words = (prose.match(/\p{L}[\p{L}-]*/gu) ?? []).map((word, place) => (place === 0 ? word.toLowerCase() : word));
	if (words.length >= minWordsToTell || /[\u3040-\ud7af]/.test(prose)) return undefined;
	const own = detectLanguage(text);
	const scores = grammars.map(({language, known, negations}) => ({
		language,
		hits: words.filter(word => known.has(word)).length,
		denies: words.some(word => negations.has(word)),
	}));
	const most = Math.max(...scores.map(({hits}) => hits));
	const english = scores.find(({language}) => language === 'en')?.hits ?? 0;
	const fitting = scores.filter(({language, hits}) =>
		language === ofFile ? hits >= Math.max(most - 1, english) : hits === most,
	);
	const rankOf = ({language, denies}: (typeof scores)[number]): number =>
		4 * Number(denies) + 2 * Number(language === ofFile) + Number(language === own);
	const best = maxBy(fitting, rankOf);
	if (!best || rankOf(best) === 0) return {words, language: own, denies: false, isEnglish: false};
	return {words, language: best.language, denies: best.denies, isEnglish: best.language === 'en' && english > 0};
}
