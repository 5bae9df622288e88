import {countEntities, hasId, isLiteral, type Token} from '../../language/tokens.ts';
import {anyOf} from '../../language/word-lists.ts';
import type {Note} from '../../note/note.ts';
import {uniqueBy} from '../../support/collections.ts';
import {compareClaims, contradicts} from '../claims/compare-claims.ts';
import {type MatchedClaims, Matching} from '../claims/match-claims.ts';
import {describesPastEvent, findScopeDifference} from '../claims/scope.ts';
import {contradictions} from '../contrasts/contrast.ts';
import type {Dispute} from '../pair.ts';
import {
	descriptionOf,
	headlineOf,
	isAssertion,
	isGenericLabel,
	keysOf,
	languageOf,
	parentLabelsKey,
	parentLabelsOf,
	type Statement,
	statementsOf,
	statementsWithDescription,
	tokensOfBlock,
	tokensOfClaim,
} from '../statements.ts';
import {claimSearch, conflicts, reading, rewordedConflicts} from '../thresholds.ts';
import {findHeadlineContradiction} from './headlines.ts';

const dummySubject = new RegExp(String.raw`^${anyOf('dummySubjects')}\b`, 'i');

/** The claims that read as contradictions, leaving out those that their headings or neighbouring claims explain. */
export function findContradictions(a: Note, b: Note, matching: Matching, similarity: number): MatchedClaims[] {
	const minTerms = areDocuments(a, b) ? conflicts.minSharedInDocuments : 0;
	const mayContradict = (...claims: Statement[]): boolean =>
		claims.every(claim => claim.termIds.length >= minTerms && isSelfContained(claim) && !matching.covered.has(claim));
	const inBodies = [...matching.between(mayContradict), ...matchInOneLanguage(a, b, matching)].filter(
		match =>
			contradicts(match) &&
			mayContradict(match.a, match.b) &&
			isSpecificEnough(match, a, b) &&
			!isOneOfAList(match, matching) &&
			haveSameParentLabels(a, b, match),
	);
	const contradicting =
		inBodies.length > 0 || similarity < rewordedConflicts.minSimilarity ? inBodies : findReworded(a, b, matching);
	return uniqueBy(
		uniqueBy(contradicting, match => match.a),
		match => match.b,
	);
}

export function toDisputes(a: Note, b: Note, matches: readonly MatchedClaims[]): Dispute[] {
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
function matchInOneLanguage(a: Note, b: Note, matching: Matching): MatchedClaims[] {
	const [first, second] = [headlineOf(a), headlineOf(b)];
	if (languageOf(a) === languageOf(b) || !first || !second) return [];
	const found = [languageOf(a), languageOf(b)]
		.flatMap(language => {
			const match = compareClaims(tokensOfClaim(first.claim, language), tokensOfClaim(second.claim, language));
			return match?.contrast?.kind === 'value' ? [{...match, a: first, b: second}] : [];
		})
		.slice(0, 1);
	return found.length > 0 && matching.some(contradicts) ? [] : found;
}

/** Two short notes on one subject can disagree without any two sentences lining up. */
function findReworded(a: Note, b: Note, {covered}: Matching): MatchedClaims[] {
	if (areDocuments(a, b)) return [];
	const described = matchDescriptions(a, b, covered);
	if (described.length > 0 || [...covered].some(isAssertion)) return described;
	const forward = findHeadlineContradiction(a, b, statementsOf(b).filter(isSelfContained));
	const backward = findHeadlineContradiction(b, a, statementsOf(a).filter(isSelfContained));
	const match = forward ?? (backward && swapSides(backward));
	return match ? [match] : [];
}

function swapSides({a, b, contrast, ...rest}: MatchedClaims): MatchedClaims {
	return {...rest, a: b, b: a, contrast: contrast && {...contrast, a: contrast.b, b: contrast.a}};
}

/** A description often states a value more plainly than the body. The dispute is then with the sentence that holds that value. */
function matchDescriptions(a: Note, b: Note, covered: ReadonlySet<Statement>): MatchedClaims[] {
	const first = descriptionOf(a);
	const second = descriptionOf(b);
	if (!first || !second) return [];
	const inA = statementsWithDescription(a, isSelfContained);
	const inB = statementsWithDescription(b, isSelfContained);
	const findStatementWith = (
		values: readonly Token[] = [],
		own: readonly Statement[],
		others: readonly Statement[],
	): Statement | undefined => {
		const holds = ({tokens}: Statement): boolean => values.filter(isLiteral).some(({id}) => hasId(tokens, id));
		return others.some(holds) ? undefined : own.slice(1).find(statement => holds(statement) && !covered.has(statement));
	};
	const matches = [...new Matching([first], inB).matches, ...new Matching(inA.slice(1), [second]).matches];
	return matches.flatMap(match => {
		if (!contradicts(match) || match.shared < rewordedConflicts.minSharedWithDescription) return [];
		const mine = findStatementWith(match.contrast?.a, inA, inB);
		const theirs = findStatementWith(match.contrast?.b, inB, inA);
		if (!mine || !theirs) return [];
		const areBothTrue =
			findScopeDifference(mine.tokens, theirs.tokens) ||
			describesPastEvent(mine.tokens) ||
			describesPastEvent(theirs.tokens);
		return areBothTrue ? [] : [{...match, a: mine, b: theirs}];
	});
}

/** "It is capped at 9" says nothing until one knows what "it" is, and a question or an example asserts nothing. */
function isSelfContained(statement: Statement): boolean {
	const {claim, tokens} = statement;
	const isUnfinished =
		/[?？:：][*_]*$/.test(claim.text.slice(-reading.sentenceEndLength)) || claim.text.startsWith('[ ]');
	const pointsBack = tokens[0]?.kind === 'it' && !dummySubject.test(claim.text);
	return isAssertion(statement) && !pointsBack && !isUnfinished && !claim.block.isStep;
}

/** The longer two notes are, the likelier that a few words match by chance. */
function isSpecificEnough(match: MatchedClaims, a: Note, b: Note): boolean {
	const {shared, closeness, contrast} = match;
	if (areDocuments(a, b)) {
		// Every document has a line that points at some file of its own.
		if (contrast?.a.some(({text}) => text.includes('/'))) return false;
		const minCloseness =
			contrast?.kind === 'negation' ? conflicts.minClosenessOfDenialInDocuments : conflicts.minClosenessInDocuments;
		return shared >= conflicts.minSharedInDocuments && closeness >= minCloseness;
	}
	if (shared >= conflicts.minShared) return true;
	const areTerse = [match.a, match.b].every(
		({tokens}) => countEntities(tokens) <= conflicts.maxEntitiesOfTerseHeadline,
	);
	return areTerse && match.a === headlineOf(a) && match.b === headlineOf(b);
}

function areDocuments(a: Note, b: Note): boolean {
	return statementsOf(a).length * statementsOf(b).length > claimSearch.maxClaimPairs;
}

/** A note that itself gives several values in one pattern of words is listing them. */
function isOneOfAList(match: MatchedClaims, matching: Matching): boolean {
	return matching
		.between((a, b) => a === match.a || b === match.b)
		.some(other => {
			if (other === match || !contradicts(other)) return false;
			const side = other.a === match.a ? 'b' : 'a';
			return contradicts(compareClaims(other[side].tokens, match[side].tokens));
		});
}

/** Claims under different headings, lead-ins or table headers are not the same claim. */
function haveSameParentLabels(a: Note, b: Note, match: MatchedClaims): boolean {
	const [rowA, rowB] = [match.a, match.b].map(({claim: {block}}) => (block.kind === 'row' ? block.lead : undefined));
	if (rowA || rowB)
		return (
			rowA !== undefined &&
			rowB !== undefined &&
			parentLabelsKey(a, match.a.claim.block) === parentLabelsKey(b, match.b.claim.block)
		);
	const labelTokens = (note: Note, {claim}: Statement): Token[] =>
		parentLabelsOf(note, claim.block)
			.filter(block => !isGenericLabel(note, block))
			.flatMap(block => tokensOfBlock(note, block));
	const aroundA = labelTokens(a, match.a);
	const aroundB = labelTokens(b, match.b);
	if (findScopeDifference([...aroundA, ...match.a.tokens], [...aroundB, ...match.b.tokens])) return false;
	const keysA = keysOf(aroundA);
	const keysB = keysOf(aroundB);
	const eachHasItsOwn = [...keysA].some(key => !keysB.has(key)) && [...keysB].some(key => !keysA.has(key));
	return !eachHasItsOwn || match.shared >= conflicts.minSharedAcrossHeadings;
}
