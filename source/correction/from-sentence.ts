import {findScopeDifference} from '../compare/claims/scope.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {keysOf, languageOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {tokenize} from '../language/tokenize.ts';
import {countShared, unique, uniqueBy} from '../support/collections.ts';
import {type Match, rankPassages, searchKeysOf, subjectOf} from './find.ts';
import {holdsValue} from './literals.ts';
import {type Passage, passagesIn} from './passages.ts';
import {type Suggestion, withAction} from './suggestion.ts';
import {applySwap, findAlignedSwap, findStatedSwap, type Swap} from './swap.ts';

const maxPassages = 20;

/** A passage that scores under this share of the best has only a stray word in common. */
const minShareOfBest = 0.25;

/** Where the best passage has this many of the sentence's words, one with fewer is about something else. */
const minSharedWords = 2;

/** The words that a passage needs in common with the sentence, beside its old value, for its replacement to start ticked. */
const minTopicWords = {forName: 1, forOtherValue: 2};

/**
 * The passages that speak of the same thing as the owner's sentence, best first. One that lines up with it gets a
 * replacement. Any other is offered for retiring, as an inference.
 */
export function suggestCorrections(draft: Draft, sentence: string): Suggestion[] {
	const matches = rankPassages(draft, sentence).filter(({subject}) => !isSuperseded(subject));
	const nearest = matches
		.filter(({score}) => score >= minShareOfBest * (matches[0]?.score ?? 0))
		.slice(0, 2 * maxPassages);
	const swap = findSwap(nearest);
	const agreeing = nearest.filter(match => agrees(match, swap));
	const replacements = swap ? findReplacements(draft, matches, swap) : [];

	const evidence = agreeing.slice(0, 1).map(({subject}) => ({note: subject.origin}));
	const correction = {fact: sentence, said: sentence, evidence, edits: []};
	const replacing = replacements.map(({passage, text, isSure}) =>
		withAction(
			{passage, correction: {...correction, sources: [text], basis: isSure ? 'stated' : 'inferred'}},
			'replace',
			text,
		),
	);
	const retiring = nearest
		.filter(match => !agreeing.includes(match) && match.shared >= Math.min(minSharedWords, matches[0]?.shared ?? 0))
		.map(({passage}) => withAction({passage, correction: {...correction, basis: 'inferred'}}, 'retire'));
	return uniqueBy([...replacing, ...retiring], ({passage}) => passage).slice(0, maxPassages);
}

/** Whether some note says what the sentence does. */
export function holdsFact(draft: Draft, sentence: string): boolean {
	const matches = rankPassages(draft, sentence).slice(0, maxPassages);
	const swap = matches[0] && findStatedSwap(matches[0].sentence);
	return matches.some(match => match.passage.note.role === 'note' && agrees(match, swap));
}

/** The old and the new value: as the sentence names them, or else as the best passage that lines up with it shows them. */
function findSwap(nearest: readonly Match[]): Swap | undefined {
	const stated = nearest[0] && findStatedSwap(nearest[0].sentence);
	return stated ?? nearest.map(({tokens, sentence}) => findAlignedSwap(tokens, sentence)).find(Boolean);
}

type Replacement = {readonly passage: Passage; readonly text: string; readonly isSure: boolean};

/** Every passage that tells the old value as true, the sure ones first. */
function findReplacements(draft: Draft, matches: readonly Match[], swap: Swap): Replacement[] {
	const sure = matches.filter(match => holdsValue(match.passage.text, swap.old) && isAboutIt(match, swap));
	const isName = /^\p{Lu}|\p{L}.*[^\p{L} ]/u.test(swap.old);
	// A passage may have the old value and no word of the sentence.
	return unique([...matches.map(({passage}) => passage), ...passagesIn(draft)])
		.flatMap(passage => {
			const subject = subjectOf(draft, passage);
			// What sums up a note follows its text.
			const isSure = sure.some(
				match => match.passage === passage || (passage.kind === 'summary' && match.subject === subject),
			);
			const mayTellIt = (isSure || isName) && holdsValue(passage.text, swap.old) && !isSuperseded(subject);
			const text = mayTellIt && !tellsOfChange(passage, swap) ? applySwap(passage.note, passage, swap) : undefined;
			return text === undefined ? [] : {passage, text, isSure};
		})
		.sort((a, b) => Number(b.isSure) - Number(a.isSure));
}

function agrees({passage, tokens, sentence}: Match, swap: Swap | undefined): boolean {
	const topic = topicOf(sentence, swap);
	const shared = countShared(topic, searchKeysOf(tokens));
	if (swap)
		return (
			holdsValue(passage.text, swap.fresh) &&
			!holdsValue(passage.text, swap.old) &&
			shared >= Math.min(2, topic.size / 2)
		);
	const isDenied = (words: Match['tokens']): boolean => words.some(({kind}) => kind === 'negation');
	return shared === topic.size && isDenied(tokens) === isDenied(sentence);
}

/** One that has the new value too, or a past tense, may be history that is told as history. */
function tellsOfChange({text, note}: Passage, {fresh}: Swap): boolean {
	return holdsValue(text, fresh) || tokenize(text, languageOf(note)).some(({kind}) => kind === 'was');
}

/** A number or a plain word stands in many places by chance, and a denial or another scope makes another fact. */
function isAboutIt({tokens, sentence}: Match, swap: Swap): boolean {
	const topic = topicOf(sentence, swap);
	const needed = /^\p{Lu}/u.test(swap.old) ? minTopicWords.forName : minTopicWords.forOtherValue;
	if (findAlignedSwap(tokens, sentence)?.old === swap.old) return true;
	const isOtherFact =
		tokens.some(({kind}) => kind === 'negation') || findScopeDifference(tokens, sentence) !== undefined;
	return !isOtherFact && countShared(topic, searchKeysOf(tokens)) >= Math.max(1, Math.min(needed, topic.size));
}

/** The terms of the sentence, apart from the two values. */
function topicOf(sentence: Match['sentence'], swap: Swap | undefined): Set<string> {
	return keysOf(sentence.filter(({text}) => !swap || !holdsValue(`${swap.old}\n${swap.fresh}`, text)));
}
