// A bullet may state a fact, label the bullets after it, or be a step. Only a fact means the same wherever it stands.
import {languageOf, tokensOfBlock} from '../../compare/statements.ts';
import {isEveryday} from '../../language/everyday.ts';
import {belongsTo, hasKind, type Token} from '../../language/tokens.ts';
import {anyOf, exactPattern, wordPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {dayIn} from '../inbox/labels.ts';

const generalSubject = exactPattern('generalSubjects');
const forwardReference = wordPattern('forwardReferences');
const userFact = new RegExp(String.raw`^${anyOf('userFacts')}\b`, 'i');

/** With no verb, this many terms name something. So do this many words, if no full stop ends them. */
const maxLabel = {terms: 2, words: 6};

/** Whether a bullet may say where or when those after it hold: "Linux:", "Week 42", "2026-01-05: moved office". */
export function mayBeLabel(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	if (/[:：][*_]*$|^([*_]{1,2})[^*_]+\1$/.test(text) || forwardReference.test(text)) return true;
	const tokens = wordsOf(note, block);
	const isStatement = hasVerb(tokens) || userFact.test(`user ${text}`);
	const colon = tokens.findIndex(token => /^[:：]$/.test(token.text));
	if (dayIn(isStatement ? openingPhraseOf(text) : text)) return true;
	if (isStatement) return false;
	const isSentence = /[.!?。！？][)"'”’»*_]*$/.test(text) && colon === -1;
	return isSentence ? tokens.filter(({isTerm}) => isTerm).length <= maxLabel.terms : tokens.length <= maxLabel.words;
}

/** Whether a bullet may be something to do next, as "Run the tests" is. A rule, such as "Never push", holds at any time. */
export function mayBeStep(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	if (/^\[.\] /.test(text)) return true;
	const tokens = wordsOf(note, block);
	const [first] = tokens;
	if (!first || generalSubject.test(first.text)) return false;
	if (!first.isTerm) return hasKind([first], 'in', 'for', 'to') && !hasVerb(tokens);
	const next = tokens.find(({isTerm}) => !isTerm);
	if (next && (hasKind([next], 'is', 'was', 'must', 'should', 'may', 'will', 'use') || /^ha(s|ve)$/.test(next.text)))
		return false;
	if (languageOf(note) !== 'en') return true;
	// "Anna likes tea" and "Run tests again" differ only in that a command opens with a common word.
	const hasSubject = !isEveryday(first) && isInflected(tokens[1]) && tokens.length > 2;
	return !isInflected(first) && !hasSubject;
}

/** What stands before the first colon, comma or dash. */
function openingPhraseOf(text: string): string {
	return /^.{0,40}?(?=[:：]|,(?! \d{4})| [-–—] )/.exec(text)?.[0] ?? text.split(' ', 1).join();
}

function wordsOf(note: Note, block: Block): Token[] {
	return tokensOfBlock(note, block).filter(({kind}) => kind !== 'symbol');
}

/** Told from function words and endings, so it misses some. */
function hasVerb(tokens: readonly Token[]): boolean {
	const [first, second, third] = tokens;
	const hasPluralSubject =
		isInflected(first) && second?.kind === 'word' && third?.kind !== 'comma' && tokens.length > 3;
	return (
		hasKind(tokens, 'is', 'was', 'must', 'should', 'may', 'will', 'use', 'negation', 'always') ||
		generalSubject.test(first?.text ?? '') ||
		belongsTo(first, 'manyValuedVerbs') ||
		hasPluralSubject ||
		tokens.slice(1, -1).some(token => isInflected(token) || /^ha(s|ve)$/.test(token.text))
	);
}

function isInflected(token: Token | undefined): boolean {
	return token?.kind === 'word' && /[^su]s$|[^e]ed$/.test(token.text);
}
