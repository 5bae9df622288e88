import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import {compareClaims, diverges} from './compare-claims.ts';
import type {MatchedClaims, Matching} from './match-claims.ts';
import {intersect, profileOf} from './profile.ts';
import {descriptionOf, languageOf, statementsOf} from './statements.ts';

export type Measures = {
	/** TF-IDF cosine. It depends on the rest of the KB, so no `safe` decision rests on it. */
	readonly similarity: number;
	readonly overlap: number;
	/** Cosine between embeddings, for two notes that are each other's nearest by meaning. */
	readonly meaning?: number;
};

/** How far a merge of two notes that do not conflict can be trusted, or nothing if they are not duplicates. */
export function mergeTrustOf(
	a: Note,
	b: Note,
	matching: Matching,
	{similarity, overlap, meaning = 0}: Measures,
): Trust | undefined {
	const open = matching.matches.filter(
		match => !(matching.covered.has(match.a) && matching.covered.has(match.b)) && !isSettledElsewhere(match, matching),
	);
	const divergent = open.filter(match => diverges(match) && match.closeness >= 0.5);
	if (divergent.length > 0 || descriptionsDiverge(a, b))
		return overlap > 0.85 && statementsOf(a).length > 12 ? 'optional' : undefined;

	if (overlap > 0.6 && isSafe(a, b, matching, open, overlap)) return 'safe';
	const [termsA, termsB] = [profileOf(a).terms, profileOf(b).terms];
	const shared = intersect(termsA, termsB).length;
	const [smaller, larger] = [Math.min(termsA.length, termsB.length), Math.max(termsA.length, termsB.length)];
	const isKnown = languageOf(a) !== undefined && languageOf(b) !== undefined;
	const isComparable = larger <= smaller * 3;

	if (isKnown && isComparable && (overlap > 0.6 || (shared >= 9 && shared / smaller >= 0.45 && similarity >= 0.4)))
		return 'likely';
	if (overlap > 0.6 && shared >= 3 && similarity >= 0.3) return 'optional';
	return (isComparable && shared >= 8 && similarity >= 0.5) || meaning >= 0.5 ? 'optional' : undefined;
}

function isSafe(a: Note, b: Note, {covered}: Matching, open: readonly MatchedClaims[], overlap: number): boolean {
	const [smaller, larger] = profileOf(a).words.length <= profileOf(b).words.length ? [a, b] : [b, a];
	const claims = statementsOf(smaller).filter(({claim}) => claim.block.kind !== 'heading');
	if (claims.length > 0 && claims.every(statement => covered.has(statement))) return true;
	// Without a grammar a negation looks like any other word, so only a note that the other contains is safe.
	if (!languageOf(a) || !languageOf(b) || profileOf(larger).words.length > profileOf(smaller).words.length * 3)
		return false;
	// Each side has a word that the other lacks, in one place: a synonym or a changed value, and code cannot tell which.
	const hasSubstitution = open.some(
		({contrast, closeness}) => contrast && closeness >= 0.5 && contrast.a.length + contrast.b.length <= 4,
	);
	return !hasSubstitution && (open.length > 0 || covered.size > 0 || overlap > 0.9);
}

/** Two lines of one list resemble each other, which is no divergence when each has its twin in the other note. */
function isSettledElsewhere(match: MatchedClaims, {covered}: Matching): boolean {
	return (
		match.contrast !== undefined &&
		match.contrast.kind !== 'scope' &&
		match.contrast.kind !== 'modal' &&
		(covered.has(match.a) || covered.has(match.b)) &&
		!(match.closeness > 0.6 && match.contrast.kind !== 'wording')
	);
}

function descriptionsDiverge(a: Note, b: Note): boolean {
	const [first, second] = [descriptionOf(a), descriptionOf(b)];
	const match = first && second && compareClaims(first.tokens, second.tokens);
	const statusDiffers = a.fields.status !== b.fields.status;
	return statusDiffers || (match !== undefined && match.closeness >= 0.6 && diverges(match));
}
