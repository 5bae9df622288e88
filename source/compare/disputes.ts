import type {Note} from '../note/note.ts';
import {uniqueBy} from '../support/collections.ts';
import {compareClaims, contradicts} from './compare-claims.ts';
import {contradictions} from './contrast.ts';
import type {MatchedClaims, Matching} from './match-claims.ts';
import type {Dispute} from './pair.ts';
import {findSeparation} from './separation.ts';
import {
	descriptionOf,
	headlineOf,
	isAssertion,
	isGenericLabel,
	keysOf,
	type Statement,
	settingOf,
	statementsOf,
	tokensOfBlock,
} from './statements.ts';
import type {Token} from './tokens.ts';

/** The matched claims that contradict each other, once their surroundings have had their say. */
export function findContradictions(a: Note, b: Note, {matches, covered}: Matching): Dispute[] {
	const contradicting = matches.filter(
		match =>
			contradicts(match) &&
			[match.a, match.b].every(statement => standsAlone(statement) && !covered.has(statement)) &&
			isSpecificEnough(match, a, b) &&
			!isOneOfAList(match, matches) &&
			haveSameSetting(a, b, match),
	);
	return uniqueBy(
		uniqueBy(contradicting, match => match.a),
		match => match.b,
	).flatMap(match => {
		const kind = contradictions.find(known => known === match.contrast?.kind);
		const textsOf = (tokens: readonly Token[] = []): string[] => tokens.map(({text}) => text);
		const sides = [
			{note: a, statement: match.a, words: textsOf(match.contrast?.a)},
			{note: b, statement: match.b, words: textsOf(match.contrast?.b)},
		] as const;
		return kind ? [{kind, sides}] : [];
	});
}

/** Two notes cut from one pattern for different things, such as staging and production, or sprint 7 and sprint 8. */
export function areSiblings(a: Note, b: Note, {matches}: Matching): boolean {
	const [headA, headB] = [headlineOf(a), headlineOf(b)];
	const headlines = matches.find(match => match.a === headA && match.b === headB);
	const isBothTrue = ['scope', 'series', 'many'].includes(headlines?.contrast?.kind ?? '');
	if (isBothTrue && (headlines?.closeness ?? 0) >= 0.4) return true;
	return findSeparation(captionOf(a), captionOf(b)) !== undefined;
}

/** The words that say what a whole note is about. */
function captionOf(note: Note): Token[] {
	const title = note.titleHeading;
	return [...(descriptionOf(note)?.tokens ?? []), ...(title ? tokensOfBlock(note, title) : [])];
}

/** "It is capped at 9" says nothing until one knows what "it" is, and a question or an example asserts nothing. */
function standsAlone(statement: Statement): boolean {
	const {claim, tokens} = statement;
	const isUnfinished = /[?？:：][*_]*$/.test(claim.text.slice(-4));
	return isAssertion(statement) && tokens[0]?.kind !== 'it' && !isUnfinished && !claim.block.isStep;
}

/** The longer two notes are, the likelier that a few words match by chance. */
function isSpecificEnough(match: MatchedClaims, a: Note, b: Note): boolean {
	const isHeadline = match.a === headlineOf(a) || match.b === headlineOf(b);
	const chances = statementsOf(a).length * statementsOf(b).length;
	if (chances > 400) return match.shared >= 4 && match.closeness >= 0.7;
	return match.shared >= (isHeadline ? 1 : 2);
}

/** A note that itself gives several values in one frame is listing them. */
function isOneOfAList(match: MatchedClaims, all: readonly MatchedClaims[]): boolean {
	return all.some(other => {
		const sibling = other.a === match.a ? [other.b, match.b] : other.b === match.b ? [other.a, match.a] : [];
		const [first, second] = sibling;
		return (
			other !== match &&
			contradicts(other) &&
			first &&
			second &&
			contradicts(compareClaims(first.tokens, second.tokens))
		);
	});
}

/** Claims under different headings, lead-ins or table headers are not the same claim. */
function haveSameSetting(a: Note, b: Note, match: MatchedClaims): boolean {
	const settingTokens = (note: Note, {claim}: Statement): Token[] =>
		settingOf(note, claim.block)
			.filter(block => !isGenericLabel(note, block))
			.flatMap(block => tokensOfBlock(note, block));
	const [aroundA, aroundB] = [settingTokens(a, match.a), settingTokens(b, match.b)];
	if (findSeparation([...aroundA, ...match.a.tokens], [...aroundB, ...match.b.tokens])) return false;
	const [keysA, keysB] = [keysOf(aroundA), keysOf(aroundB)];
	const eachHasItsOwn = [...keysA].some(key => !keysB.has(key)) && [...keysB].some(key => !keysA.has(key));
	return !eachHasItsOwn || match.shared >= 4;
}
