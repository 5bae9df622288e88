// A passage may have the old value and most of the owner's words, and yet be about another thing or person.

import {align} from '../compare/claims/alignment.ts';
import {findScopeDifference, isDate} from '../compare/claims/scope.ts';
import {keysOf, parentLabelsOf, termsOf} from '../compare/statements.ts';
import {headingsOver} from '../kb/entries/headings.ts';
import type {Language} from '../language/languages.ts';
import {belongsTo, hasId, hasKind, isLiteral, type Token} from '../language/tokens.ts';
import {blockText} from '../note/blocks.ts';
import {rangeAt} from '../note/splice.ts';
import {groupBy, unique} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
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
	// "The user's brother lives in" and "The user wants to live in" do not say where the user lives. "Now" changes nothing.
	const [subject] = termsOf(theirs.before);
	const verb = theirs.before.findLastIndex(
		token => hasKind([token], 'word', 'is', 'use') && hasId(mine.before, token.id),
	);
	const beforeVerb = theirs.before.slice(0, verb + 1);
	const narrows = (token: Token): boolean => token === subject || (beforeVerb.includes(token) && !isAdverb(token));
	return unexplained.some(token => own.length > 0 || narrows(token) || isLiteral(token));
}

function isAdverb(token: Token): boolean {
	return belongsTo(token, 'negationFillers') || token.text.endsWith('ly');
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

/**
 * The passages that their headings do not set apart from a claim. One goes if they name another environment or the
 * like, if the claim names the heading of another in its file, or if its very words stand under other headings too.
 */
export function withFittingHeadings(
	passages: readonly Passage[],
	claim: readonly Token[],
	topic: ReadonlySet<string>,
	language: Language,
): Set<Passage> {
	const read = passages.flatMap(passage => {
		const [labels, own] = [readWords(labelsOf(passage), language), readWords(passage.text, language)];
		const [inLabels, inText] = [keysOf(labels), keysOf(own)];
		const named = [...topic].filter(key => inLabels.has(key) && !inText.has(key));
		const lacking = [...topic].filter(key => !inLabels.has(key) && !inText.has(key));
		return labels.length > 0 && findScopeDifference([...labels, ...own], claim) ? [] : {passage, named, lacking};
	});
	const fitting = [...groupBy(read, ({passage}) => passage.note).values()].flatMap(inFile => {
		const named = new Set(inFile.flatMap(each => each.named));
		const meant = inFile.filter(
			({passage, lacking}) => labelsOf(passage) === '' || !lacking.some(key => named.has(key)),
		);
		return [...groupBy(meant, ({passage}) => passage.text).values()].flatMap(copies => {
			const isAmbiguous = new Set(copies.map(({passage}) => labelsOf(passage)).filter(Boolean)).size > 1;
			return isAmbiguous && copies.some(({passage}) => passage.entry) ? [] : copies;
		});
	});
	return new Set(fitting.map(({passage}) => passage));
}

function contextOf(passage: Passage): string {
	const {title, titleHeading, text, fields} = passage.note;
	return [title, titleHeading ? blockText(text, titleHeading) : '', fields.description ?? '', labelsOf(passage)].join(
		'\n',
	);
}

/** The headings, lead-ins and parent items over a passage. */
const labelsOf = memoize(({note, from, entry}: Passage): string => {
	const block = rangeAt(note.blocks, from);
	const own = (block ? parentLabelsOf(note, block) : []).map(label => blockText(note.text, label));
	return unique([...headingsOver(entry).split(' › '), ...own])
		.filter(Boolean)
		.join('\n');
});
