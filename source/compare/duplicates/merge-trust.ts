import type {Trust} from '../../kb/layouts.ts';
import {isEveryday} from '../../language/everyday.ts';
import {isLiteral, type Token} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {countShared, unique} from '../../support/collections.ts';
import {type ClaimMatch, compareClaims, contradicts, diverges} from '../claims/compare-claims.ts';
import type {MatchedClaims, Matching} from '../claims/match-claims.ts';
import {countCommon, profileOf, wordIdsOf} from '../neighbours/profile.ts';
import {
	descriptionOf,
	headlineOf,
	keysOf,
	languageOf,
	type Statement,
	settingKey,
	statementsOf,
	termIdsOf,
	tokensOfBlock,
} from '../statements.ts';

export type Measures = {
	/** TF-IDF cosine. It depends on the rest of the KB, so no `safe` decision rests on it. */
	readonly similarity: number;
	/** The share of the smaller note's significant words that the other has too. */
	readonly overlap: number;
	/** Cosine between embeddings, for two notes that are each other's nearest by meaning. */
	readonly meaning?: number;
};

/** A note with more terms than this is a document, and two documents on one subject share many words without being one. */
const maxTermsOfAFact = 80;

const minMeaningBeyondWords = 0.27;

/** How far a merge of two notes that do not conflict can be trusted, or nothing if they are not duplicates. */
export function mergeTrustOf(
	a: Note,
	b: Note,
	matching: Matching,
	{similarity, overlap, meaning = 0}: Measures,
): Trust | undefined {
	if (overlap <= 0.6 && similarity < 0.3 && meaning === 0) return undefined;
	const {matches, covered} = matching;
	const differing = matches.filter(match => match.contrast && !isListNeighbour(match, matching));
	if (
		differing.some(match => diverges(match) && match.closeness >= (contradicts(match) ? 0.5 : 0.55)) ||
		captionsDiverge(a, b)
	) {
		// Two versions of one long document are worth offering even though a few lines differ.
		return overlap > 0.85 && covered.size > 12 ? 'optional' : undefined;
	}
	const numbersAgree = !haveRivalNumbers(a, b);
	if (overlap > 0.6 && numbersAgree && isSafe(a, b, matching, differing)) return 'safe';

	const [smaller, larger] = [profileOf(a).terms, profileOf(b).terms].sort((x, y) => x.length - y.length);
	if (!smaller || !larger) return undefined;
	const shared = countShared(new Set(smaller), new Set(larger));
	const isComparable = larger.length <= smaller.length * 3;
	const isReworded =
		smaller.length <= maxTermsOfAFact &&
		shared / smaller.length >= 0.4 &&
		((shared >= 7 && similarity >= 0.42) || (shared >= 4 && overlap >= 0.6 && similarity >= 0.35));
	const mayBeTicked = isComparable && languageOf(a) && languageOf(b) && !differing.some(isSubstitution) && numbersAgree;

	// Two names in common are most of a very short note.
	const isSubstantial =
		countCommon(wordIdsOf(a), wordIdsOf(b)) >= 4 || matches.some(({closeness}) => closeness >= 0.65);
	if (mayBeTicked && ((overlap > 0.6 && isSubstantial) || isReworded)) return 'likely';
	if (overlap > 0.6) return shared >= 3 && similarity >= 0.3 ? 'optional' : undefined;
	const isAlike = isComparable && shared >= 5 && similarity >= (smaller.length <= maxTermsOfAFact ? 0.38 : 0.55);
	// Two sides of one subject are near in meaning because they share words. A paraphrase is near without them,
	// and the model reads only English.
	const isOfOneKind = languageOf(a) === 'en' && languageOf(b) === 'en' && a.fields.type === b.fields.type;
	const isParaphrase = isComparable && isOfOneKind && meaning - similarity >= minMeaningBeyondWords;
	return isAlike || isParaphrase ? 'optional' : undefined;
}

function isSafe(a: Note, b: Note, {matches, covered}: Matching, differing: readonly MatchedClaims[]): boolean {
	if (
		titlesDiffer(a, b) ||
		matches.some(match => covered.has(match.a) && covered.has(match.b) && standsElsewhere(a, b, match, matches))
	)
		return false;
	const [smaller, larger] = wordIdsOf(a).length <= wordIdsOf(b).length ? [a, b] : [b, a];
	const claims = statementsOf(smaller).filter(
		({claim, tokens}) => claim.block.kind !== 'heading' && tokens.some(({isTerm}) => isTerm),
	);
	const stepsOf = (note: Note): number => note.blocks.filter(({isStep}) => isStep).length;
	if (stepsOf(a) > 0 && stepsOf(b) > 0 && stepsOf(a) !== stepsOf(b)) return false;
	if (claims.length > 0 && claims.every(statement => covered.has(statement))) return true;
	// Without a grammar a negation looks like any other word, so only a note that the other contains is safe.
	if (!languageOf(a) || !languageOf(b) || wordIdsOf(larger).length > wordIdsOf(smaller).length * 3) return false;
	// Words that each side has and the other lacks may be synonyms or a changed fact, and code cannot tell which.
	const agrees = (match: MatchedClaims): boolean =>
		covered.has(match.a) ||
		covered.has(match.b) ||
		(keepsItsOrder(match) && (match.contrast ? isWhollyReworded(match) : match.closeness === 1));
	const close = matches.filter(match => match.closeness >= 0.5 && (!match.contrast || differing.includes(match)));
	// A shared line of boilerplate is not enough: the two must agree on what the smaller note is mainly about.
	const sharesHeadline = close.some(match => [match.a, match.b].some(statement => statement === headlineOf(smaller)));
	return sharesHeadline && close.every(agrees) && !differing.some(match => diverges(match) && match.closeness >= 0.4);
}

/** So many plain words differ that it is another sentence for the same thing, and not one changed word. */
function isWhollyReworded({contrast}: MatchedClaims): boolean {
	const sides = contrast?.kind === 'wording' ? [contrast.a, contrast.b] : [[]];
	return sides.flat().length > 4 && !sides.every(words => words.some(isLiteral));
}

/** With many terms in another order, two roles may have changed places in a way that no rule sees. */
function keepsItsOrder({a, b}: MatchedClaims): boolean {
	const sharedIn = (own: Statement, other: Statement): number[] =>
		unique(own.tokens.map(({id}) => id).filter(id => termIdsOf(other).includes(id)));
	const mine = sharedIn(a, b);
	const theirs = sharedIn(b, a);
	// One word may move, as a verb does between "store the keys" and "the keys are stored".
	return mine.some(moved => mine.filter(id => id !== moved).join() === theirs.filter(id => id !== moved).join());
}

/** The same sentence but for a name or number on each side, or for one word. */
function isSubstitution({contrast, closeness}: ClaimMatch): boolean {
	const sides = contrast ? [contrast.a, contrast.b] : [[]];
	const haveValues = sides.every(words => words.some(({kind}) => kind === 'name' || kind === 'number'));
	return (haveValues && closeness >= 0.6) || (closeness >= 0.85 && sides.every(words => words.length === 1));
}

/** Two lines of one list resemble each other, which is no divergence when one of them has its twin in the other note. */
function isListNeighbour(match: MatchedClaims, {covered}: Matching): boolean {
	const twins = [match.a, match.b].filter(statement => covered.has(statement)).length;
	const narrowsIt = ['scope', 'modal'].includes(match.contrast?.kind ?? '') && match.contrast?.a.length === 0;
	return twins === 2 ? !narrowsIt : twins === 1 && !narrowsIt && !contradicts(match);
}

/** The same words under "Allowed" and under "Forbidden" are not the same claim. */
function standsElsewhere(a: Note, b: Note, match: MatchedClaims, all: readonly MatchedClaims[]): boolean {
	const isMoved = (other: MatchedClaims): boolean => {
		const mine = settingKey(a, other.a.claim.block);
		const theirs = settingKey(b, other.b.claim.block);
		return mine !== '' && theirs !== '' && mine !== theirs;
	};
	return (
		!match.contrast && isMoved(match) && all.every(other => other.a !== match.a || other.contrast || isMoved(other))
	);
}

/** Each note has a number of its own for one unit, as in 100 MB and 250 MB, however the sentences around them are worded. */
function haveRivalNumbers(a: Note, b: Note): boolean {
	const mine = measuresIn(a);
	const theirs = measuresIn(b);
	const unitsOfOwn = (own: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): Set<string> =>
		new Set([...own].flatMap(([measure, unit]) => (other.has(measure) ? [] : unit)));
	return countShared(unitsOfOwn(mine, theirs), unitsOfOwn(theirs, mine)) > 0;
}

/** Each number with the word after it, mapped to that word. */
function measuresIn(note: Note): Map<string, string> {
	const measures = new Map<string, string>();
	for (const {tokens} of statementsOf(note)) {
		let previous: Token | undefined;
		for (const token of tokens) {
			if (previous?.kind === 'number' && (token.isTerm || token.text === '%'))
				measures.set(`${previous.key} ${token.key}`, token.key);
			previous = token;
		}
	}
	return measures;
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
		match.closeness >= 0.6 &&
		(contradicts(match) || (diverges(match) && (areNames || isSubstitution(match))));
	return a.fields.status !== b.fields.status || isNamedApart;
}
