import {languageOf} from '../../compare/statements.ts';
import {languages, vocabularies} from '../../language/languages.ts';
import {anyOf, splitList} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';

const englishOrder = new RegExp(String.raw`\b${anyOf('standingOrders')}\b|(?:^|[.:;] )[^\p{L}\n]{0,8}no `, 'mu');

const foreignOrderWords = languages
	.filter(language => language !== 'en')
	.flatMap(language => {
		const {negation, must, should, always} = vocabularies[language].grammar;
		return [negation, must, should, always].flatMap(splitList);
	});

const unspacedScript = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/**
 * Whether a note may tell the agent what always or never to do. Age does not make such a note wrong, so this errs
 * toward yes. A short line does not show its language, so the words of every grammar count.
 */
export function mayGiveStandingOrder(note: Note): boolean {
	const language = languageOf(note);
	// With no grammar for its language, an order cannot be ruled out.
	if (!language) return true;
	const text = `${note.title}\n${note.fields.description ?? ''}\n${note.body}`
		.normalize('NFC')
		.toLowerCase()
		.replaceAll('’', "'")
		.replace(/[*_]/g, '');
	const words = new Set(text.match(/[\p{L}-]+/gu));
	if (language === 'en') words.delete('no');
	return (
		englishOrder.test(text) ||
		foreignOrderWords.some(word => (unspacedScript.test(word) ? text.includes(word) : words.has(word)))
	);
}
