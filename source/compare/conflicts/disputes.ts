import {countThings, isLiteral, type Token} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';
import {uniqueBy} from '../../support/collections.ts';
import {compareClaims, contradicts} from '../claims/compare-claims.ts';
import {type MatchedClaims, type Matching, matchStatements, maxAttempts} from '../claims/match-claims.ts';
import {findSeparation, isRecord} from '../claims/separation.ts';
import {contradictions} from '../contrasts/contrast.ts';
import type {Dispute} from '../pair.ts';
import {
	describedStatementsOf,
	descriptionOf,
	headlineOf,
	isAssertion,
	isGenericLabel,
	keysOf,
	languageOf,
	type Statement,
	settingKey,
	settingOf,
	statementsOf,
	tokensOfBlock,
	tokensOfClaim,
} from '../statements.ts';
import {rivalHeadline} from './rival-headlines.ts';

const dummySubject = new RegExp(String.raw`^${anyOf('dummySubjects')}\b`, 'i');

/** The claims that read as contradictions, once their headings and neighbours have had their say. */
export function findContradictions(a: Note, b: Note, matching: Matching, similarity: number): MatchedClaims[] {
	const {matches, covered} = matching;
	const inBodies = [...matches, ...matchInOneLanguage(a, b, matching)].filter(
		match =>
			contradicts(match) &&
			[match.a, match.b].every(statement => standsAlone(statement) && !covered.has(statement)) &&
			isSpecificEnough(match, a, b) &&
			!isOneOfAList(match, matches) &&
			haveSameSetting(a, b, match),
	);
	const contradicting = inBodies.length > 0 || similarity < 0.25 ? inBodies : findReworded(a, b, matching);
	return uniqueBy(
		uniqueBy(contradicting, match => match.a),
		match => match.b,
	);
}

export function disputesOver(a: Note, b: Note, matches: readonly MatchedClaims[]): Dispute[] {
	return matches.flatMap(match => {
		const kind = contradictions.find(known => known === match.contrast?.kind);
		const textsOf = (tokens: readonly Token[] = []): string[] => tokens.map(({text}) => text);
		const sides = [
			{note: a, statement: match.a, words: textsOf(match.contrast?.a)},
			{note: b, statement: match.b, words: textsOf(match.contrast?.b)},
		] as const;
		return kind ? [{kind, sides}] : [];
	});
}

/** A name such as "Otto von Guericke" is enough to have one short note read in another language than its twin. */
function matchInOneLanguage(a: Note, b: Note, {matches}: Matching): MatchedClaims[] {
	const [first, second] = [headlineOf(a), headlineOf(b)];
	if (languageOf(a) === languageOf(b) || !first || !second || matches.some(contradicts)) return [];
	return [languageOf(a), languageOf(b)]
		.flatMap(language => {
			const match = compareClaims(tokensOfClaim(first.claim, language), tokensOfClaim(second.claim, language));
			return match?.contrast?.kind === 'value' ? [{...match, a: first, b: second}] : [];
		})
		.slice(0, 1);
}

/** Two short notes on one subject can disagree without any two sentences lining up. */
function findReworded(a: Note, b: Note, {covered}: Matching): MatchedClaims[] {
	if (statementsOf(a).length * statementsOf(b).length > maxAttempts) return [];
	const described = throughDescriptions(a, b, covered);
	if (described.length > 0 || [...covered].some(isAssertion)) return described;
	const forward = rivalHeadline(a, b, statementsOf(b).filter(standsAlone));
	const backward = rivalHeadline(b, a, statementsOf(a).filter(standsAlone));
	const turned = backward?.contrast && {
		...backward,
		a: backward.b,
		b: backward.a,
		contrast: {...backward.contrast, a: backward.contrast.b, b: backward.contrast.a},
	};
	return [forward ?? turned ?? []].flat();
}

/** A description often states a value more plainly than the body. The dispute is then with the sentence that holds that value. */
function throughDescriptions(a: Note, b: Note, covered: ReadonlySet<Statement>): MatchedClaims[] {
	const first = descriptionOf(a);
	const second = descriptionOf(b);
	if (!first || !second) return [];
	const inA = describedStatementsOf(a, standsAlone);
	const inB = describedStatementsOf(b, standsAlone);
	const holderOf = (
		values: readonly Token[] = [],
		own: readonly Statement[],
		others: readonly Statement[],
	): Statement | undefined => {
		const holds = ({tokens}: Statement): boolean =>
			values.filter(isLiteral).some(({id}) => tokens.some(token => token.id === id));
		return others.some(holds) ? undefined : own.slice(1).find(statement => holds(statement) && !covered.has(statement));
	};
	const matches = [...matchStatements([first], inB).matches, ...matchStatements(inA.slice(1), [second]).matches];
	return matches.flatMap(match => {
		const mine = holderOf(match.contrast?.a, inA, inB);
		const theirs = holderOf(match.contrast?.b, inB, inA);
		const isPlain =
			contradicts(match) &&
			match.shared >= 3 &&
			mine &&
			theirs &&
			!findSeparation(mine.tokens, theirs.tokens) &&
			!isRecord(mine.tokens) &&
			!isRecord(theirs.tokens);
		return isPlain ? [{...match, a: mine, b: theirs}] : [];
	});
}

/** "It is capped at 9" says nothing until one knows what "it" is, and a question or an example asserts nothing. */
function standsAlone(statement: Statement): boolean {
	const {claim, tokens} = statement;
	const isUnfinished = /[?？:：][*_]*$/.test(claim.text.slice(-4)) || claim.text.startsWith('[ ]');
	const pointsBack = tokens[0]?.kind === 'it' && !dummySubject.test(claim.text);
	return isAssertion(statement) && !pointsBack && !isUnfinished && !claim.block.isStep;
}

/** The longer two notes are, the likelier that a few words match by chance. */
function isSpecificEnough(match: MatchedClaims, a: Note, b: Note): boolean {
	const isHeadline = match.a === headlineOf(a) && match.b === headlineOf(b);
	const chances = statementsOf(a).length * statementsOf(b).length;
	// Every document has a line that points at some file of its own.
	if (chances > maxAttempts && match.contrast?.a.some(({text}) => text.includes('/'))) return false;
	if (chances > maxAttempts)
		return match.shared >= 4 && match.closeness >= (match.contrast?.kind === 'negation' ? 0.95 : 0.75);
	// One shared word is enough only where it is all that both notes are about, as in "deploy to ECS".
	return match.shared >= 2 || (isHeadline && [match.a, match.b].every(({tokens}) => countThings(tokens) <= 3));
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
	const [rowA, rowB] = [match.a, match.b].map(({claim: {block}}) => (block.kind === 'row' ? block.lead : undefined));
	if (rowA || rowB)
		return (
			rowA !== undefined &&
			rowB !== undefined &&
			settingKey(a, match.a.claim.block) === settingKey(b, match.b.claim.block)
		);
	const settingTokens = (note: Note, {claim}: Statement): Token[] =>
		settingOf(note, claim.block)
			.filter(block => !isGenericLabel(note, block))
			.flatMap(block => tokensOfBlock(note, block));
	const aroundA = settingTokens(a, match.a);
	const aroundB = settingTokens(b, match.b);
	if (findSeparation([...aroundA, ...match.a.tokens], [...aroundB, ...match.b.tokens])) return false;
	const keysA = keysOf(aroundA);
	const keysB = keysOf(aroundB);
	const eachHasItsOwn = [...keysA].some(key => !keysB.has(key)) && [...keysB].some(key => !keysA.has(key));
	return !eachHasItsOwn || match.shared >= 4;
}
