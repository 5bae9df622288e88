// A bullet may state a fact, label the bullets after it, or be a step. Only a fact means the same wherever it stands.

import {isDate, isEnvironment} from '../../compare/claims/scope.ts';
import {opensWithDay} from '../../compare/conflicts/logs.ts';
import {isGeneralSubject} from '../../compare/contrasts/roles.ts';
import {languageOf, termsOf, tokensOfBlock} from '../../compare/statements.ts';
import {isEveryday} from '../../language/everyday.ts';
import {belongsTo, hasKind, type Token} from '../../language/tokens.ts';
import {anyOf, wordPattern} from '../../language/word-lists.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import type {Note} from '../../note/note.ts';
import {memoize} from '../../support/memoize.ts';
import {dayIn} from '../inbox/labels.ts';

const forwardReference = wordPattern('forwardReferences');
const userFact = new RegExp(String.raw`^${anyOf('userFacts')}\b`, 'i');

/** With no verb, this many terms name something. So do this many words, if no full stop ends them. */
const maxLabel = {terms: 2, words: 6};

const maxStepTerms = 3;

/** Makes a test of a block into one of the entry that opens with it. */
export function testOfOpening(test: (note: Note, block: Block) => boolean): (entry: Note) => boolean {
	return memoize((entry: Note) => entry.blocks.slice(0, 1).some(block => test(entry, block)));
}

/** Whether a bullet plainly says where or when those after it hold: "Linux:", "Week 42", "2026-01-05: moved office". */
export function isPlainLabel(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	const tokens = wordsOf(note, block);
	const [first, second] = tokens;
	const opensWithTime =
		opensWithDay.test(text) ||
		/^\W{0,3}\d\d?:\d\d/.test(text) ||
		(belongsTo(first, 'seriesLabels') && second?.kind === 'number');
	return (
		opensWithTime ||
		/[:：][*_]*$|^([*_]{1,2})[^*_]+\1$/.test(text) ||
		forwardReference.test(text) ||
		(!isStatement(text, tokens) && (isTerse(note, text, tokens) || dayIn(text) !== undefined))
	);
}

/** Few verbs are known outside English, so there a full stop must tell "Habite à Nantes." from a label. */
function isTerse(note: Note, text: string, tokens: readonly Token[]): boolean {
	const {length} = termsOf(tokens);
	const isSentence = languageOf(note) !== 'en' && length > 1 && /[.。]$/.test(text) && !hasKind(tokens, 'number');
	return length <= maxLabel.terms && !isSentence;
}

/** Whether a block names a day, a numbered thing, an environment or a platform. */
export function namesScope(note: Note, block: Block): boolean {
	return wordsOf(note, block).some(
		token => token.kind === 'number' || isDate(token) || isEnvironment(token) || belongsTo(token, 'platforms'),
	);
}

/** The wider test. A short phrase or field with no verb, such as "Project: Apollo moon lander", may be one too. */
export function mayBeLabel(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	const tokens = wordsOf(note, block);
	const isSentence = /[.!?。！？][)"'”’»*_]*$/.test(text) && !/[:：]/.test(text);
	return isPlainLabel(note, block) || (!isSentence && !isStatement(text, tokens) && tokens.length <= maxLabel.words);
}

/** Whether a bullet may be something to do next, as "Run the tests" is. A rule, such as "Never push", holds at any time. */
export function mayBeStep(note: Note, block: Block): boolean {
	const text = blockText(note.text, block);
	if (/^\[.\] /.test(text)) return true;
	const tokens = wordsOf(note, block);
	const [first] = tokens;
	if (!first || isGeneralSubject(first)) return false;
	if (!first.isTerm) return hasKind([first], 'in', 'for', 'to') && !hasVerb(tokens);
	const next = tokens.find(({isTerm}) => !isTerm);
	if (next && (hasKind([next], 'is', 'was', 'must', 'should', 'may', 'will', 'use') || /^ha(s|ve)$/.test(next.text)))
		return false;
	// Only English shows a command by its form. Elsewhere a step is at least short.
	if (languageOf(note) !== 'en') return termsOf(tokens).length <= maxStepTerms;
	// "Anna likes tea" and "Run tests again" differ only in that a command opens with a common word.
	const hasSubject = !isEveryday(first) && isInflected(tokens[1]) && tokens.length > 2;
	return !isInflected(first) && !hasSubject;
}

/** Whether a bullet may leave its subject out, as "Needs insulin" and "Allergic to nuts" do. "Backups run nightly" passes too. */
export function mayLackSubject(note: Note, block: Block): boolean {
	const [first, ...rest] = wordsOf(note, block);
	if (!first || hasKind(rest.slice(0, 1), 'is', 'was', 'must', 'should', 'may', 'will', 'use')) return false;
	const text = first.text.toLowerCase();
	const isPhrase = first.isTerm && hasKind(rest.slice(0, 1), 'to', 'in', 'for', 'from') && !hasVerb(rest);
	return hasKind([first], 'is', 'was') || text === 'has' || text === 'uses' || isInflected(first) || isPhrase;
}

/** Whether a bullet says what the owner likes, speaks or works at. "The user is…" may go on to anything. */
export function isAboutTaste(note: Note, block: Block): boolean {
	const opening = userFact.exec(blockText(note.text, block))?.[0];
	return opening !== undefined && !opening.endsWith(' is');
}

/** The names and identifiers in a bullet, a name that opens it included. */
export function namesIn(note: Note, block: Block): Token[] {
	const isName = (token: Token): boolean =>
		token.kind === 'name' ||
		token.kind === 'code' ||
		(/^\p{Lu}/u.test(token.text) && token.isTerm && !isEveryday(token) && !isInflected(token));
	return wordsOf(note, block).filter(isName);
}

/** "Prefers tabs" leaves its subject out. */
function isStatement(text: string, tokens: readonly Token[]): boolean {
	return hasVerb(tokens) || userFact.test(`user ${text}`);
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
		isGeneralSubject(first) ||
		belongsTo(first, 'manyValuedVerbs') ||
		hasPluralSubject ||
		tokens.slice(1, -1).some(token => (isInflected(token) && token.text.endsWith('s')) || /^ha(s|ve)$/.test(token.text))
	);
}

function isInflected(token: Token | undefined): boolean {
	return token?.kind === 'word' && /[^su]s$|[^e]ed$/.test(token.text);
}
