// The passages that tell the old value as true, each with the new one in its place.

import {findScopeDifference} from '../compare/claims/scope.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {keysOf, languageOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import type {Language} from '../language/languages.ts';
import {tokenize} from '../language/tokenize.ts';
import {hasKind} from '../language/tokens.ts';
import {countShared, unique} from '../support/collections.ts';
import {type Match, searchKeysOf, subjectOf} from './find.ts';
import {holdsValue} from './literals.ts';
import {type Passage, passagesIn} from './passages.ts';
import {type Placed, placeSwap, sidesOfClaim} from './place-swap.ts';
import {readWords} from './read-words.ts';
import {hasOtherSubject, narrowingOf, withFittingHeadings} from './same-subject.ts';
import type {Change} from './stated-swap.ts';
import {findAlignedSwap, isWordOf} from './swap.ts';

export type Replacement = {readonly passage: Passage; readonly text: string; readonly isSure: boolean};

type Candidate = {readonly passage: Passage; readonly placed: Placed};

/** The words that a passage needs in common with the sentence, beside its old value, to be about the same thing. */
const minTopicWords = {forName: 1, forOtherValue: 2};

/** The sure ones come first. */
export function findReplacements(
	draft: Draft,
	matches: readonly Match[],
	change: Change,
	language: Language,
): Replacement[] {
	// A passage may have the old value and no word of the sentence.
	const candidates = unique([...matches.map(({passage}) => passage), ...passagesIn(draft)]).flatMap(passage => {
		const tellsIt =
			holdsValue(passage.text, change.old) &&
			!isSuperseded(subjectOf(draft, passage)) &&
			!tellsOfChange(passage, change);
		const placed = tellsIt && placeSwap(passage, change, language);
		return placed ? {passage, placed} : [];
	});
	const related = candidates.filter(({passage}) => isRelated(passage, change, language));
	const same = withSameSubject(related, change, language);

	// What sums up a note follows its text, unless that gives the old value to another subject too.
	const notesOf = (some: readonly Candidate[]) => new Set(some.map(({passage}) => subjectOf(draft, passage)));
	const corrected = notesOf(same.filter(({placed}) => placed.isSure));
	const mixed = notesOf(related.filter(each => each.passage.kind !== 'summary' && !same.includes(each)));
	const isName = /^\p{Lu}|\p{L}.*[^\p{L} ]/u.test(change.old);
	return candidates
		.flatMap(candidate => {
			const {passage, placed} = candidate;
			const subject = subjectOf(draft, passage);
			const sumsUp = passage.kind === 'summary' && corrected.has(subject);
			const isSure =
				!change.isDoubtful && placed.isSure && (same.includes(candidate) || (sumsUp && !mixed.has(subject)));
			const isOffered = isName || sumsUp || related.includes(candidate) || topicOf(change).size === 0;
			return isOffered ? {passage, text: placed.text, isSure} : [];
		})
		.sort((a, b) => Number(b.isSure) - Number(a.isSure));
}

/** The terms of the claim, apart from the two values. */
export function topicOf({claim, old, fresh}: Change): Set<string> {
	return keysOf(claim.filter(token => !isWordOf(`${old} ${fresh}`, token)));
}

/** One that has the new value too, or a past tense, may be history that is told as history. */
function tellsOfChange({text, note}: Passage, {fresh}: Change): boolean {
	return holdsValue(text, fresh) || hasKind(tokenize(text, languageOf(note)), 'was');
}

/** A number or a plain word stands in many places by chance, and a denial or another scope makes another fact. */
function isRelated({text}: Passage, change: Change, language: Language): boolean {
	const words = readWords(text, language);
	if (findAlignedSwap(words, change.claim)?.old === change.old) return true;
	const topic = topicOf(change);
	const needed = /^\p{Lu}/u.test(change.old) ? minTopicWords.forName : minTopicWords.forOtherValue;
	const isOtherFact =
		hasKind(words, 'negation') || findScopeDifference(tokenize(text, language), change.claim) !== undefined;
	return !isOtherFact && countShared(topic, searchKeysOf(words)) >= Math.max(1, Math.min(needed, topic.size));
}

/** A subject that is narrower than the sentence's is the one that it means only if the KB has no other. */
function withSameSubject(related: readonly Candidate[], change: Change, language: Language): Candidate[] {
	const claimed = sidesOfClaim(change);
	const headed = withFittingHeadings(
		related.map(({passage}) => passage),
		change.claim,
		topicOf(change),
		language,
	);
	const fitting = related.filter(
		({passage, placed}) => headed.has(passage) && !hasOtherSubject(passage, placed, claimed, language),
	);
	const narrowings = fitting.map(({placed}) => narrowingOf(placed, claimed));
	return unique(narrowings).length === 1 ? fitting : fitting.filter((_, index) => narrowings[index] === '');
}
