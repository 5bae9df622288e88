import type {Trust} from '../../kb/layouts.ts';
import {isEveryday} from '../../language/everyday.ts';
import {isLiteral, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {countShared, unique} from '../../support/collections.ts';
import {lazy} from '../../support/memoize.ts';
import {type ClaimMatch, compareClaims, contradicts, diverges} from '../claims/compare-claims.ts';
import type {MatchedClaims, Matching} from '../claims/match-claims.ts';
import {countCommon, profileOf, wordIdsOf} from '../neighbours/profile.ts';
import {
	descriptionOf,
	headlineOf,
	keysOf,
	languageOf,
	type Statement,
	statementsOf,
	tokensOfBlock,
} from '../statements.ts';
import {merging} from '../thresholds.ts';
import {findRearrangement} from './arrangement.ts';
import {areDocuments, areUnrelatedDocuments, overlapByChance, shareMostClaims} from './documents.ts';

export type Similarities = {
	/** TF-IDF cosine. It depends on the rest of the KB, so no `safe` decision rests on it. */
	readonly similarity: number;
	/** The share of the smaller note's significant words that the other has too. */
	readonly overlap: number;
	/** Cosine between embeddings, for two notes that are each other's nearest by meaning. */
	readonly meaning?: number;
};

/** How far a merge of two notes that do not conflict can be trusted, or nothing if they are not duplicates. */
export function mergeTrustOf(a: Note, b: Note, matching: Matching, similarities: Similarities): Trust | undefined {
	if (!mayBeDuplicates(a, b, similarities)) return undefined;
	const {similarity, overlap} = similarities;
	const hasHighOverlap = overlap > merging.highOverlap;
	const isStop = (match: MatchedClaims): boolean => stopsMerge(match) && !isListNeighbour(match, matching);
	const rearrangement = lazy(() => findRearrangement(a, b, matching));
	if (captionsDiverge(a, b) || matching.some(isStop) || rearrangement() === 'opposed') {
		const {overlapAbove, coveredClaimsAbove} = merging.versions;
		return overlap > overlapAbove && matching.covered.size > coveredClaimsAbove ? 'optional' : undefined;
	}
	const differing = matching.matches.filter(match => match.contrast && !isListNeighbour(match, matching));
	const numbersAgree = !haveRivalNumbers(a, b);
	if (hasHighOverlap && numbersAgree && !rearrangement() && isSafe(a, b, matching, differing)) return 'safe';

	const counts = countTerms(a, b);
	const areComparable = counts.larger <= counts.smaller * merging.maxSizeRatio;
	const valuesAgree = numbersAgree && !differing.some(isSubstitution);
	const mayBeLikely = areComparable && valuesAgree && languageOf(a) && languageOf(b);
	const sharesEnough = areDocuments(a, b) ? shareMostClaims : shareSubstance;
	const isRepeat = hasHighOverlap && sharesEnough(a, b, matching);
	if (mayBeLikely && (isRepeat || isRewordedFact(counts, similarities))) return 'likely';

	const isWorthOffering = hasHighOverlap
		? similarity >= merging.minSimilarity && counts.shared() >= merging.minShared
		: areComparable && (areAlike(counts, similarities) || isParaphrase(a, b, similarities));
	return isWorthOffering ? 'optional' : undefined;
}

/** Whether two notes share enough words to be duplicates, told without matching any claims. */
export function mayBeDuplicates(a: Note, b: Note, similarities: Similarities): boolean {
	const {similarity, overlap, meaning = 0} = similarities;
	if (areUnrelatedDocuments(a, b, similarity, meaning)) return false;
	if (overlap > merging.highOverlap) return !overlapByChance(a, b, similarity, overlap);
	if (similarity < merging.minSimilarity && meaning === 0) return false;
	const counts = countTerms(a, b);
	return isRewordedFact(counts, similarities) || areAlike(counts, similarities) || isParaphrase(a, b, similarities);
}

function stopsMerge(match: ClaimMatch): boolean {
	const minCloseness = contradicts(match) ? merging.minClosenessOfContradiction : merging.minClosenessOfDifference;
	return diverges(match) && match.closeness >= minCloseness;
}

/** How many different terms each of two notes has, with its description and file name, and how many both have. */
type TermCounts = {readonly smaller: number; readonly larger: number; readonly shared: () => number};

function countTerms(a: Note, b: Note): TermCounts {
	const mine = profileOf(a).terms;
	const theirs = profileOf(b).terms;
	return {
		smaller: Math.min(mine.length, theirs.length),
		larger: Math.max(mine.length, theirs.length),
		shared: lazy(() => countCommon(new Int32Array(mine).sort(), new Int32Array(theirs).sort())),
	};
}

function shareSubstance(a: Note, b: Note, {matches}: Matching): boolean {
	const {minShared, minCloseness} = merging.substantial;
	return (
		countCommon(wordIdsOf(a), wordIdsOf(b)) >= minShared || matches.some(({closeness}) => closeness >= minCloseness)
	);
}

function isRewordedFact({smaller, shared}: TermCounts, {overlap, similarity}: Similarities): boolean {
	if (smaller > merging.maxTermsOfFact || shared() / smaller < merging.minShareIfReworded) return false;
	return merging.rewordings.some(
		({minShared, minOverlap, minSimilarity}) =>
			shared() >= minShared && overlap >= minOverlap && similarity >= minSimilarity,
	);
}

function areAlike({smaller, shared}: TermCounts, {similarity}: Similarities): boolean {
	const {minShared, minSimilarity, minSimilarityOfDocuments} = merging.alike;
	return (
		similarity >= (smaller <= merging.maxTermsOfFact ? minSimilarity : minSimilarityOfDocuments) &&
		shared() >= minShared
	);
}

function isParaphrase(a: Note, b: Note, {similarity, meaning = 0}: Similarities): boolean {
	// The embedding model reads only English.
	const areEnglish = languageOf(a) === 'en' && languageOf(b) === 'en';
	return areEnglish && a.fields.type === b.fields.type && meaning - similarity >= merging.minMeaningBeyondWords;
}

function isSafe(a: Note, b: Note, {matches, covered}: Matching, differing: readonly MatchedClaims[]): boolean {
	if (titlesDiffer(a, b)) return false;
	const [smaller, larger] = wordIdsOf(a).length <= wordIdsOf(b).length ? [a, b] : [b, a];
	const claims = statementsOf(smaller).filter(
		({claim, tokens}) => claim.block.kind !== 'heading' && tokens.some(({isTerm}) => isTerm),
	);
	const stepsOf = (note: Note): number => note.blocks.filter(({isStep}) => isStep).length;
	if (stepsOf(a) > 0 && stepsOf(b) > 0 && stepsOf(a) !== stepsOf(b)) return false;
	if (claims.length > 0 && claims.every(statement => covered.has(statement))) return true;
	// Without a grammar a negation looks like any other word, so only a note that the other contains is safe.
	if (!languageOf(a) || !languageOf(b) || wordIdsOf(larger).length > wordIdsOf(smaller).length * merging.maxSizeRatio)
		return false;
	// Words that each side has and the other lacks may be synonyms or a changed fact, and code cannot tell which.
	const agrees = (match: MatchedClaims): boolean =>
		covered.has(match.a) ||
		covered.has(match.b) ||
		(keepsItsOrder(match) && (match.contrast ? isWhollyReworded(match) : match.closeness === 1));
	const close = matches.filter(
		match => match.closeness >= merging.minClosenessToAgree && (!match.contrast || differing.includes(match)),
	);
	// A shared line of boilerplate is not enough: the two must agree on what the smaller note is mainly about.
	const sharesHeadline = close.some(match => [match.a, match.b].some(statement => statement === headlineOf(smaller)));
	return (
		sharesHeadline &&
		close.every(agrees) &&
		!differing.some(match => diverges(match) && match.closeness >= merging.minClosenessToDiffer)
	);
}

/** So many plain words differ that it is another sentence for the same thing, and not one changed word. */
function isWhollyReworded({contrast}: MatchedClaims): boolean {
	const sides = contrast?.kind === 'wording' ? [contrast.a, contrast.b] : [[]];
	return sides.flat().length >= merging.minWordsOfRewording && !sides.every(words => words.some(isLiteral));
}

/** With many terms in another order, two roles may have changed places in a way that no rule sees. */
function keepsItsOrder({a, b}: MatchedClaims): boolean {
	const sharedIn = (own: Statement, other: Statement): number[] =>
		unique(own.tokens.map(({id}) => id).filter(id => other.termIds.includes(id)));
	const mine = sharedIn(a, b);
	const theirs = sharedIn(b, a);
	// One word may move, as a verb does between "store the keys" and "the keys are stored".
	return mine.some(moved => mine.filter(id => id !== moved).join() === theirs.filter(id => id !== moved).join());
}

/** The same sentence but for a name or number on each side, or for one word. */
function isSubstitution({contrast, closeness}: ClaimMatch): boolean {
	const sides = contrast ? [contrast.a, contrast.b] : [[]];
	const haveValues = sides.every(words => words.some(({kind}) => kind === 'name' || kind === 'number'));
	return (
		(haveValues && closeness >= merging.minClosenessOfChangedValue) ||
		(closeness >= merging.minClosenessOfChangedWord && sides.every(words => words.length === 1))
	);
}

/** Two lines of one list resemble each other, which is no divergence when one of them has its twin in the other note. */
function isListNeighbour(match: MatchedClaims, {covered}: Matching): boolean {
	const isNarrowed = ['scope', 'modal'].includes(match.contrast?.kind ?? '') && match.contrast?.a.length === 0;
	if (isNarrowed) return false;
	const haveTwins = [match.a, match.b].map(statement => covered.has(statement));
	return contradicts(match) ? haveTwins.every(Boolean) : haveTwins.some(Boolean);
}

/** Each note has a number of its own for one unit, as in 100 MB and 250 MB, however the sentences around them are worded. */
function haveRivalNumbers(a: Note, b: Note): boolean {
	const mine = quantitiesIn(a);
	const theirs = quantitiesIn(b);
	const unitsOfOwn = (own: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): Set<string> =>
		new Set([...own].flatMap(([quantity, unit]) => (other.has(quantity) ? [] : unit)));
	return countShared(unitsOfOwn(mine, theirs), unitsOfOwn(theirs, mine)) > 0;
}

/** Each number with the word after it, mapped to that word. */
function quantitiesIn(note: Note): Map<string, string> {
	const quantities = new Map<string, string>();
	for (const {tokens} of statementsOf(note)) {
		let previous: Token | undefined;
		for (const token of tokens) {
			if (previous?.kind === 'number' && (token.isTerm || token.text === '%'))
				quantities.set(`${previous.key} ${token.key}`, token.key);
			previous = token;
		}
	}
	return quantities;
}

function titlesDiffer(a: Note, b: Note): boolean {
	const [mine, theirs] = [a, b].map(note => note.titleHeading && keysOf(tokensOfBlock(note, note.titleHeading)));
	return mine !== undefined && theirs !== undefined && countShared(mine, theirs) < Math.min(mine.size, theirs.size);
}

function captionsDiverge(a: Note, b: Note): boolean {
	const first = descriptionOf(a);
	const second = descriptionOf(b);
	const match =
		first && second && first.claim.text !== second.claim.text ? compareClaims(first.tokens, second.tokens) : undefined;
	// "Acme billing terms" and "Globex billing terms" head two notes, even if their bodies are the same.
	const areNames = [match?.contrast?.a, match?.contrast?.b].every(words =>
		words?.some(word => /^\p{Lu}/u.test(word.text) && !isEveryday(word)),
	);
	const isNamedApart =
		match !== undefined &&
		match.closeness >= merging.minClosenessOfDescriptions &&
		(contradicts(match) || (diverges(match) && (areNames || isSubstitution(match))));
	return a.fields.status !== b.fields.status || isNamedApart;
}
