import {languageOf} from '../../compare/statements.ts';
import {type Grammar, grammars} from '../../language/grammars.ts';
import type {Note} from '../../note/note.ts';
import {wordSet} from '../../support/text.ts';

/** Narrower than the English grammar's lists, whose "not" and "all" mostly describe. */
const englishOrder =
	/\b(?:never|always|must(?:n't)?|shall|should(?:n't)?|ought|(?:do|may)\s+not|don'?t|avoid|forbidden|prohibited|not (?:allowed|permitted)|under no)\b|(?:^|[.:;] )[^\p{L}\n]{0,8}no /mu;

const foreignOrderWords = Object.entries<Grammar>(grammars)
	.filter(([language]) => language !== 'en')
	.flatMap(([, {negation, must = '', should = '', always = ''}]) => [
		...wordSet(`${negation} ${must} ${should} ${always}`),
	])
	.filter(Boolean);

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
