// Any two documents of one project share most of their words, so more is asked of them than of two short notes.

import type {Note} from '../../note/note.ts';
import type {Matching} from '../claims/match-claims.ts';
import {profileOf} from '../neighbours/profile.ts';
import {statementsOf} from '../statements.ts';
import {merging} from '../thresholds.ts';

export function areDocuments(a: Note, b: Note): boolean {
	return Math.min(profileOf(a).terms.length, profileOf(b).terms.length) > merging.maxTermsOfFact;
}

/** Most compared pairs are, and this is told without counting their common words. */
export function areUnrelatedDocuments(a: Note, b: Note, similarity: number, meaning?: number): boolean {
	return similarity < merging.minSimilarityOfContainedDocument && !meaning && areDocuments(a, b);
}

/** Whether they are documents that share their common words, and few of their rare ones. */
export function overlapByChance(a: Note, b: Note, similarity: number, overlap: number): boolean {
	const areUnlike = similarity < merging.minSimilarityOfOverlappingDocuments;
	return areUnlike && overlap <= merging.versions.overlapAbove && areDocuments(a, b);
}

/** Two documents are one only if they share their sentences too. */
export function shareMostClaims(a: Note, b: Note, {matches, covered}: Matching): boolean {
	const close = matches.filter(({closeness}) => closeness >= merging.substantial.minCloseness);
	const shared = new Set([...covered, ...close.flatMap(match => [match.a, match.b])]);
	const isMostlyIn = (note: Note, other: Note): boolean => {
		// Among many lines of one pattern, no word is rare enough for the matching to find a line's twin.
		const texts = new Set(other.claims.map(({text}) => text));
		const all = statementsOf(note).filter(({claim}) => claim.block.kind !== 'heading');
		const found = all.filter(statement => shared.has(statement) || texts.has(statement.claim.text));
		return found.length >= all.length * merging.minShareOfClaimsInDocuments;
	};
	return isMostlyIn(a, b) || isMostlyIn(b, a);
}
