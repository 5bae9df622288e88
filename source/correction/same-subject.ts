// A passage may have the old value and most of the owner's words, and yet be about another thing or person.

import {align} from '../compare/claims/alignment.ts';
import {isDate} from '../compare/claims/scope.ts';
import {keysOf, termsOf} from '../compare/statements.ts';
import type {Language} from '../language/languages.ts';
import {hasKind, isLiteral, type Token} from '../language/tokens.ts';
import {blockText} from '../note/blocks.ts';
import {rangeAt} from '../note/splice.ts';
import type {Passage} from './passages.ts';
import type {Sides} from './place-swap.ts';
import {readWords} from './read-words.ts';

/** Whether a passage may be about something else than a claim. Each is given as the words around its value. */
export function hasOtherSubject(passage: Passage, held: Sides, claimed: Sides, language: Language): boolean {
	const [mine, theirs] = [clauseOf(held), clauseOf(claimed)];
	const own = align(wordsOf(mine), wordsOf(claimed)).onlyA;
	const missing = align(wordsOf(theirs), wordsOf(held)).onlyA.filter(token => !isDate(token));
	const opensWith = (side: Sides, words: readonly Token[]): boolean => side.before.some(token => words.includes(token));
	if (opensWith(mine, own) && opensWith(theirs, missing)) return true;

	// "It runs on Node 18" is about whatever its heading names.
	const context = keysOf(readWords(contextOf(passage), language));
	const unexplained = missing.filter(({key}) => !context.has(key));
	const [subject] = termsOf(theirs.before);
	return unexplained.some(token => own.length > 0 || token === subject || isLiteral(token));
}

/** The words that narrow a passage's subject, as "browser" does in "browser tests run with". Equal for the same words. */
export function narrowingOf(held: Sides, claimed: Sides): string {
	const known = keysOf(wordsOf(claimed));
	const terms = termsOf(clauseOf(held).before);
	return terms
		.slice(0, terms.findLastIndex(({key}) => known.has(key)) + 1)
		.flatMap(({key}) => (known.has(key) ? [] : key))
		.join(' ');
}

/** A reason or a second statement says nothing of the subject. */
function clauseOf({before, after}: Sides): Sides {
	const isBreak = (token: Token): boolean => hasKind([token], 'stop', 'because');
	const end = after.findIndex(token => isBreak(token) || hasKind([token], 'comma', 'and'));
	const clause = before.slice(before.findLastIndex(isBreak) + 1);
	return {before: clause.some(({isTerm}) => isTerm) ? clause : before, after: end === -1 ? after : after.slice(0, end)};
}

function wordsOf({before, after}: Sides): Token[] {
	return [...before, ...after];
}

function contextOf({note, from}: Passage): string {
	const {headings = [], lead} = rangeAt(note.blocks, from) ?? {};
	const labels = [...headings, ...(lead ? [lead] : [])].map(block => blockText(note.text, block));
	return [note.title, note.fields.description ?? '', ...labels].join('\n');
}
