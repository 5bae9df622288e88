// Rules rank well and decide badly, so they raise a conflict only where they are usually right.

import {tokenize} from '../../language/tokenize.ts';
import {isLiteral, type Token} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';
import {haveSamePaths} from '../../note/fields.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {cached} from '../../support/result-cache.ts';
import type {MatchedClaims} from '../claims/match-claims.ts';
import {findScopeDifference} from '../claims/scope.ts';
import {areOfOneTemplate, standApart} from '../entries.ts';
import {countCommon, wordIdsOf} from '../neighbours/profile.ts';
import {captionOf, headlineOf, isAssertion, keysOf, languageOf, type Statement, statementsOf} from '../statements.ts';
import {conflicts, contrasts} from '../thresholds.ts';
import {isDated, isLog, isLogEntry} from './logs.ts';
import {mayBeSameValue} from './same-value.ts';

const pastVerb = new RegExp(String.raw`^(?:\p{L}{2,}[^e]ed|${anyOf('irregularReportVerbs')})$`, 'iu');

/** Whether two notes are both true whatever they say: rules for different files, logs, or two of a series. */
export function haveSeparateScopes(a: Note, b: Note): boolean {
	return (
		!haveSamePaths(a.fields, b.fields) ||
		areOfOneTemplate(a, b) ||
		isLog(a) ||
		isLog(b) ||
		(isDated(a) && isDated(b)) ||
		findScopeDifference(pathWordsOf(a), pathWordsOf(b)) !== undefined
	);
}

export function isShort(note: Note): boolean {
	return countTerms(note) <= conflicts.maxTermsOfShortNote;
}

/** Whether two claims that read as a contradiction are plain enough, and central enough to their notes, to be one. */
export function isCertain(a: Note, b: Note, match: MatchedClaims): boolean {
	if (isLogEntry(a, match.a) || isLogEntry(b, match.b) || [match.a, match.b].some(isWorkReport)) return false;
	if (standApart(a, b) || mayBeSameValue(match) || (!isCentralTo(a, match.a) && !isCentralTo(b, match.b))) return false;
	return areSingleFacts(a, b) || (isSameSentence(match) && !listsBothValues(a, b, match));
}

/** Whether two notes have claims alike enough for `isCertain`, told by counting terms. */
export function mayBeCertain(a: Note, b: Note): boolean {
	if (areSingleFacts(a, b)) return true;
	const theirs = assertionsOf(b);
	return assertionsOf(a).some(mine =>
		theirs.some(other => shareMostTerms(mine.statement, other.statement, mine.maxValueTerms + other.maxValueTerms)),
	);
}

/** A value is made of a sentence's literals and a few plain words. */
const assertionsOf = memoize((note: Note) =>
	statementsOf(note)
		.filter(isAssertion)
		.map(statement => ({
			statement,
			maxValueTerms: statement.tokens.filter(isLiteral).length + contrasts.maxValueTerms,
		})),
);

function areSingleFacts(a: Note, b: Note): boolean {
	return Math.max(countTerms(a), countTerms(b)) <= conflicts.maxTermsOfOneFact;
}

/** It stops once the note is known not to be short. */
const countTerms = cached('lengths', (note: Note): number => {
	let count = 0;
	for (const statement of statementsOf(note).filter(isAssertion)) {
		count += statement.termIds.length;
		if (count > conflicts.maxTermsOfShortNote) break;
	}
	return count;
});

const pathWordsOf = memoize((note: Note) =>
	tokenize(note.path.replace(/\.md$/, '').replace(/[/_.-]|(?<=[a-z]{3})(?=\d)/gi, ' '), languageOf(note)),
);

/** It opens its note, or speaks of what the note's title or description does. */
function isCentralTo(note: Note, statement: Statement): boolean {
	const caption = keysOf([...captionOf(note), ...pathWordsOf(note)]);
	return statement === headlineOf(note) || countShared(caption, keysOf(statement.tokens)) > 0;
}

/** "Fixed 12 tests" tells what was done. "Hosted on ECS" tells how things are. */
function isWorkReport({tokens: [first, second]}: Statement): boolean {
	const isPast = pastVerb.test(first?.text ?? '');
	return isPast && (second?.kind === 'the' || second?.kind === 'a' || second?.kind === 'number');
}

function isSameSentence({a, b, contrast}: MatchedClaims): boolean {
	const values = [...(contrast?.a ?? []), ...(contrast?.b ?? [])].filter(({isTerm}) => isTerm);
	// Two plain words in one place are as often synonyms.
	const mayBeSynonyms = contrast?.kind === 'value' && values.every(({kind}) => kind === 'word');
	return !mayBeSynonyms && shareMostTerms(a, b, values.length);
}

/** The terms of the values in dispute do not count against them. */
function shareMostTerms({termIds: mine}: Statement, {termIds: theirs}: Statement, valueTerms: number): boolean {
	const shared = countCommon(mine, theirs);
	return (
		shared >= conflicts.minShared && 2 * shared >= (mine.length + theirs.length - valueTerms) * conflicts.minSameWords
	);
}

/** A note that gives the other's value too, somewhere, lists it beside its own. */
function listsBothValues(a: Note, b: Note, {contrast}: MatchedClaims): boolean {
	const isIn = (note: Note, words: readonly Token[]): boolean => words.every(({id}) => wordIdsOf(note).includes(id));
	return contrast?.kind === 'value' && (isIn(b, contrast.a) || isIn(a, contrast.b));
}
