import {areOpposites} from '../../language/thesaurus.ts';
import type {Token} from '../../language/tokens.ts';
import {hasKind} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {compareClaims, contradicts, diverges} from '../claims/compare-claims.ts';
import type {MatchedClaims} from '../claims/match-claims.ts';
import {describesPastEvent, findScopeDifference, isDate} from '../claims/scope.ts';
import {isWeekday} from '../contrasts/number.ts';
import {expectsValue, isOneAmongMany, markerBefore} from '../contrasts/roles.ts';
import {countCommon} from '../neighbours/profile.ts';
import {headlineOf, type Statement, statementsWithDescription} from '../statements.ts';
import {rewordedConflicts} from '../thresholds.ts';

/**
 * A note that exists to state one value, against any sentence of another note that gives the same subject a value of
 * the same type. The two may be worded quite differently, so neither value may occur anywhere in the other note.
 */
export function findHeadlineContradiction(
	note: Note,
	other: Note,
	candidates: readonly Statement[],
): MatchedClaims | undefined {
	const headline = headlineOf(note);
	if (!headline || headline.termIds.length > rewordedConflicts.maxHeadlineTerms || !isPlainAssertion(headline))
		return undefined;
	const ownWords = wordsIn(note);
	const theirWords = wordsIn(other);
	const values = headline.tokens.filter(
		(token, index) => token.isTerm && !theirWords.has(token.id) && isPredicate(headline.tokens, index, theirWords),
	);
	const subject = headline.termIds.filter(
		id => !values.some(value => value.id === id && valueTypeOf(value, headline.tokens)),
	);
	const known = subject.filter(id => theirWords.has(id)).length;
	if (known < rewordedConflicts.minSubjectTerms || known < subject.length * rewordedConflicts.minSubjectShareInNote)
		return undefined;

	for (const statement of candidates.filter(isPlainAssertion)) {
		const shared = countCommon(subject, statement.termIds);
		const size = Math.min(subject.length, statement.termIds.length - 1);
		if (shared < rewordedConflicts.minSubjectTerms || shared < size * rewordedConflicts.minSubjectShareInSentence)
			continue;
		const rivals = statement.tokens.filter(
			(token, index) =>
				token.isTerm &&
				!ownWords.has(token.id) &&
				!isOneAmongMany(statement.tokens.slice(0, index), statement.tokens.slice(index + 1)),
		);
		const contrast = contrastBetween(values, headline.tokens, rivals, statement.tokens);
		const match = contrast && compareClaims(headline.tokens, statement.tokens);
		const isBothTrue =
			(match && diverges(match) && !contradicts(match)) || findScopeDifference(headline.tokens, statement.tokens);
		if (contrast && !isBothTrue)
			return {a: headline, b: statement, contrast, shared, closeness: shared / subject.length};
	}
	return undefined;
}

function contrastBetween(
	values: readonly Token[],
	mine: readonly Token[],
	rivals: readonly Token[],
	theirs: readonly Token[],
): MatchedClaims['contrast'] {
	for (const value of values) {
		const opposite = rivals.find(rival => areOpposites(value, rival));
		if (opposite) return {kind: 'opposite', a: [value], b: [opposite]};
		const type = valueTypeOf(value, mine);
		const rival =
			type && rivals.find(token => valueTypeOf(token, theirs) === type && areComparable(value, mine, token, theirs));
		if (rival) return {kind: type === 'name' ? 'value' : 'number', a: [value], b: [rival]};
	}
	return undefined;
}

function valueTypeOf(token: Token, sentence: readonly Token[]): 'name' | 'number' | 'weekday' | undefined {
	if (isWeekday(token)) return 'weekday';
	if (token.kind === 'number') return isDate(token) || !/^\d/.test(token.text) ? undefined : 'number';
	// "Zephyr is the kernel": an opening capital is a name when the sentence goes on to say what it is.
	const opensAsName = token === sentence[0] && /^\p{Lu}/u.test(token.text) && sentence[1]?.text === 'is';
	const isPlaced =
		token.kind === 'name' && (token === sentence[0] || expectsValue(sentence.slice(0, sentence.indexOf(token))));
	const isOwnModifier =
		sentence[sentence.indexOf(token) + 1]?.kind === 'word' && sentence[sentence.indexOf(token) - 1]?.kind === 'name';
	return (isPlaced && !isOwnModifier) || opensAsName ? 'name' : undefined;
}

/** Two numbers that each have a unit must have the same one. */
function areComparable(value: Token, mine: readonly Token[], rival: Token, theirs: readonly Token[]): boolean {
	const unit = mine[mine.indexOf(value) + 1];
	const rivalUnit = theirs[theirs.indexOf(rival) + 1];
	const hasUnit = (next: Token | undefined): boolean => next !== undefined && (next.isTerm || next.kind === 'symbol');
	return value.kind !== 'number' || !hasUnit(unit) || !hasUnit(rivalUnit) || unit?.id === rivalUnit?.id;
}

/** It follows a word that the two notes share, so it is said of their common subject and does not narrow it. */
function isPredicate(tokens: readonly Token[], index: number, sharedWords: ReadonlySet<number>): boolean {
	const before = tokens.slice(0, index);
	const after = tokens.slice(index + 1);
	const followsSubject = before.some(({isTerm, id}) => isTerm && sharedWords.has(id));
	return (
		followsSubject &&
		markerBefore(before)?.kind !== 'for' &&
		!hasKind(after.slice(0, rewordedConflicts.maxDistanceToVerb), 'is') &&
		!isOneAmongMany(before, after)
	);
}

function isPlainAssertion({tokens, claim}: Statement): boolean {
	return claim.block.kind !== 'row' && !describesPastEvent(tokens) && !hasKind(tokens, 'negation', 'also', 'if');
}

function wordsIn(note: Note): Set<number> {
	return new Set(statementsWithDescription(note).flatMap(({termIds}) => termIds));
}
