import {compareClaims, contradicts} from '../compare/claims/compare-claims.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {isGeneralSubject, isNegated} from '../compare/contrasts/roles.ts';
import {keysOf, languageOf, termsOf} from '../compare/statements.ts';
import type {Draft} from '../kb/draft.ts';
import {detectLanguage} from '../language/detect-language.ts';
import type {Language} from '../language/languages.ts';
import {hasKind, type Token} from '../language/tokens.ts';
import {rangeAt} from '../note/splice.ts';
import {countShared, maxBy, uniqueBy} from '../support/collections.ts';
import {escapeRegExp} from '../support/text.ts';
import {type Match, rankPassages, searchKeysOf} from './find.ts';
import {holdsValue} from './literals.ts';
import type {Passage} from './passages.ts';
import {readWords} from './read-words.ts';
import {findReplacements, topicOf} from './replacements.ts';
import {type Change, findStatedSwap} from './stated-swap.ts';
import {type Suggestion, withAction} from './suggestion.ts';
import {findAlignedSwap} from './swap.ts';

const maxPassages = 20;

/** A passage that scores under this share of the best has only a stray word in common. */
const minShareOfBest = 0.25;

/** Where the best passage has this many of the sentence's words, one with fewer is about something else. */
const minSharedWords = 2;

/** A subject that more notes than this open with does not show which of them a sentence is about. Nor does "the user". */
const maxFactsOfSubject = 2;

/** A passage that states a claim has its terms among this many times as many. In a longer one they meet by chance. */
const maxSpread = 2;

/**
 * The passages that speak of the same thing as the owner's sentence, best first. One that lines up with it gets a
 * replacement. Any other is offered for retiring, as an inference.
 */
export function suggestCorrections(draft: Draft, sentence: string): Suggestion[] {
	const matches = rankPassages(draft, sentence).filter(({subject}) => !isSuperseded(subject));
	const nearest = matches
		.filter(({score}) => score >= minShareOfBest * (matches[0]?.score ?? 0))
		.slice(0, 2 * maxPassages);
	const language = languageFor(sentence, nearest);
	const change = findChange(sentence, nearest, language);
	const claim = change?.claim ?? readWords(sentence, language);
	const agreeing = nearest.filter(match => agrees(match, claim, change, language));
	const replacements = change ? findReplacements(draft, matches, change, language) : [];

	const stating = agreeing.find(({passage}) => states(readWords(passage.text, language), claim));
	const evidence = stating ? [{note: stating.subject.origin}] : [];
	const correction = {fact: sentence, said: sentence, evidence, edits: []};
	const replacing = replacements.map(({passage, text, isSure}) =>
		withAction(
			{passage, correction: {...correction, sources: [text], basis: isSure ? 'stated' : 'inferred'}},
			'replace',
			text,
		),
	);
	const sharingSubject = new Set(
		matches.filter(sharesOnlySubject).map(({passage, subject}) => passage.entry ?? subject),
	);
	const isCommonSubject = sharingSubject.size > maxFactsOfSubject || isGeneralSubject(termsOf(claim)[0]);
	const retiring = nearest
		.filter(match => !(isCommonSubject && sharesOnlySubject(match)) && !onlyNamesSubject(match))
		.filter(match => !agreeing.includes(match) && match.shared >= Math.min(minSharedWords, matches[0]?.shared ?? 0))
		.map(({passage}) => withAction({passage, correction: {...correction, basis: 'inferred'}}, 'retire'));
	return uniqueBy([...replacing, ...retiring], ({passage}) => passage).slice(0, maxPassages);
}

function sharesOnlySubject({shared, tokens, sentence}: Match): boolean {
	return shared === 1 && termsOf(tokens)[0]?.id === termsOf(sentence)[0]?.id;
}

/** A heading with no word of its own, such as a person's name, claims nothing that the sentence could outdate. */
function onlyNamesSubject({passage: {note, from}, shared, tokens}: Match): boolean {
	return rangeAt(note.blocks, from)?.kind === 'heading' && shared === searchKeysOf(tokens).size;
}

/** Whether some note says what the sentence does. */
export function holdsFact(draft: Draft, sentence: string): boolean {
	const matches = rankPassages(draft, sentence).slice(0, maxPassages);
	const language = languageFor(sentence, matches);
	const words = readWords(sentence, language);
	const change = findStatedSwap(words);
	const isMemory = ({note, entry}: Passage): boolean => note.role === 'note' || entry !== undefined;
	return matches.some(match => isMemory(match.passage) && agrees(match, change?.claim ?? words, change, language));
}

/** A short text may be taken for another language. Of the note's and the sentence's, the one that knows more of its words. */
function languageFor(sentence: string, [best]: readonly Match[]): Language {
	const languages = [best && languageOf(best.passage.note), detectLanguage(sentence)].filter(
		each => each !== undefined,
	);
	return maxBy(languages, language => readWords(sentence, language).filter(({isTerm}) => !isTerm).length) ?? 'en';
}

/** The old and the new value: as the sentence names them, or else as the best passage that lines up with it shows them. */
function findChange(sentence: string, nearest: readonly Match[], language: Language): Change | undefined {
	const claim = readWords(sentence, language);
	const passages = nearest.map(({passage}) => readWords(passage.text, language));
	const stated = findStatedSwap(claim, passages);
	const swap = stated ?? passages.map(words => findAlignedSwap(words, claim)).find(Boolean);
	// What holds "also" leaves the old value true.
	const isDoubtful = !stated && hasKind(claim, 'also');
	return swap && {claim, isDoubtful, ...swap, fresh: asWritten(swap.fresh, sentence)};
}

/** A value with all that the owner wrote between its terms, as in "Bank of the West". */
function asWritten(value: string, sentence: string): string {
	if (holdsValue(sentence, value)) return value;
	const written = new RegExp(value.split(' ').map(escapeRegExp).join('.{0,12}?'), 'u').exec(sentence)?.[0];
	return written?.replaceAll('`', '') ?? value;
}

function agrees({passage}: Match, claim: readonly Token[], change: Change | undefined, language: Language): boolean {
	const words = readWords(passage.text, language);
	const topic = change ? topicOf(change) : keysOf(claim);
	const shared = countShared(topic, searchKeysOf(words));
	if (!change) {
		const isAlike = shared === topic.size && hasKind(words, 'negation') === hasKind(claim, 'negation');
		return isAlike && !contradicts(compareClaims(words, claim));
	}
	const tellsOld = holdsValue(passage.text, change.old) && findStatedSwap(words)?.old !== change.old;
	return holdsValue(passage.text, change.fresh) && !tellsOld && shared >= Math.min(2, topic.size / 2);
}

/** Whether some words say all that a claim does, and so may be pointed to for it. */
function states(words: readonly Token[], claim: readonly Token[]): boolean {
	const [terms, wanted] = [termsOf(words), keysOf(claim)];
	const hasAllFrom = (start: number): boolean =>
		countShared(wanted, keysOf(terms.slice(start, start + maxSpread * wanted.size))) === wanted.size;
	return terms.some((_, start) => hasAllFrom(start)) && isNegated(words, claim) === isNegated(claim, words);
}
