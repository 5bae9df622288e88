// What the title, description and file name of a note say about all of its sentences.

import {isEveryday} from '../../language/everyday.ts';
import {areSynonyms} from '../../language/thesaurus.ts';
import {tokenize} from '../../language/tokenize.ts';
import {belongsTo, hasId, hasKind, isLiteral, type Token} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import {blockText} from '../../note/blocks.ts';
import {isCoveredBy} from '../../note/coverage.ts';
import {withoutTypePrefix} from '../../note/names.ts';
import type {Note} from '../../note/note.ts';
import {countShared} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import {commonEnds} from '../claims/alignment.ts';
import {isEnvironment} from '../claims/scope.ts';
import {descriptionOf, keysOf, languageOf, statementsOf, termsOf} from '../statements.ts';
import {subjects} from '../thresholds.ts';

const disclaimer = exactPattern('disclaimers');

/** Whether a note's title or description says that its sentences do not hold, as "Rejected ideas" and "Things to avoid" do. */
export function hasDisclaimer(note: Note): boolean {
	return disclaimersIn(note).length > 0;
}

/**
 * Whether the titles and descriptions of two notes with like bodies are about two things. `named` is plain, as
 * "Billing database" against "Analytics database". `possible` means that they are all that tells the notes apart.
 */
export function compareSubjects(a: Note, b: Note): 'named' | 'possible' | undefined {
	const [disclaimed, ...others] = [a, b].filter(hasDisclaimer);
	if (disclaimed && others.length === 0 && ownTerms(disclaimed, disclaimed === a ? b : a).length > 0)
		return isLabelledAsUntrue(disclaimed) ? 'named' : 'possible';
	if (areNamedApart(a, b)) return 'named';
	const sides = [
		{caption: keysOf(captionTokensOf(a)), own: ownTerms(a, b), body: bodyKeysOf(a)},
		{caption: keysOf(captionTokensOf(b)), own: ownTerms(b, a), body: bodyKeysOf(b)},
	] as const;
	if (sides.some(({own}) => own.length === 0)) {
		if (!isNarrowedByCaption(a, b) && !isNarrowedByCaption(b, a)) return undefined;
		return isSaidBy(a, b) || isSaidBy(b, a) ? 'named' : 'possible';
	}
	const shared = countShared(sides[0].caption, sides[1].caption);
	const isOnlyInCaption = sides.every(({own, body}) => own.some(({key}) => !body.has(key)));
	if (sides.every(({own}) => own.some(isLiteral))) return 'named';
	if (!isOnlyInCaption) return undefined;

	const areNames = sides.every(({caption}) => caption.size <= subjects.maxTermsOfName);
	if (shared > 0 && areNames && (isSaidBy(a, b) || isSaidBy(b, a))) return 'named';
	const areParallel = sides.every(({own}) => own.length <= shared + 1) && shared > 0;
	const omitsBody = sides.map(({caption, body}) => countShared(caption, body) === 0);
	const isDetached = areNames ? omitsBody.some(Boolean) : omitsBody.every(Boolean);
	return areParallel || isDetached || (isSaidBy(a, b) && isSaidBy(b, a)) ? 'possible' : undefined;
}

/** Whether a caption is the other's with a name or a place added that neither body has: "(EU)", "in the web repo". */
function isNarrowedByCaption(note: Note, other: Note): boolean {
	const caption = captionTokensOf(note);
	const general = termsOf(captionTokensOf(other));
	const namesPlace = (token: Token): boolean =>
		isLiteral(token) || caption.slice(0, caption.indexOf(token)).findLast(({kind}) => kind !== 'the')?.kind === 'in';
	return (
		general.length > 0 &&
		general.every(({id}) => hasId(caption, id)) &&
		ownTerms(note, other).some(token => !bodyKeysOf(note).has(token.key) && namesPlace(token))
	);
}

/** Whether two file names differ in one word that is a name and stands nowhere else, as `client_acme` and `client_globex` do. */
function areNamedApart(a: Note, b: Note): boolean {
	const [mine = [], theirs = []] = [a, b].map(({stem, fields}) =>
		tokenize(withoutTypePrefix(stem, fields.type).replace(/[_-]/g, ' ')),
	);
	const {start, end} = commonEnds(mine, theirs);
	// Only in English is a name told from a common word.
	const areEnglish = [a, b].every(note => languageOf(note) === 'en');
	const isName = (word: Token): boolean =>
		/^\p{L}{3,}$/u.test(word.text) &&
		hasKind([word], 'word', 'name') &&
		((areEnglish && !isEveryday(word)) || isEnvironment(word) || belongsTo(word, 'platforms'));
	const isMentioned = ({id, key}: Token): boolean =>
		[a, b].some(note => bodyKeysOf(note).has(key) || hasId(captionTokensOf(note), id));
	const differing = [mine, theirs].map(words => words.slice(start, words.length - end));
	return (
		start + end > 0 && differing.every(words => words.length === 1 && words.every(isName) && !words.some(isMentioned))
	);
}

/** A line that only points to another note, which a pass may add to either, does not tell two bodies apart. */
function isSaidBy(note: Note, keeper: Note): boolean {
	const claims = statementsOf(note).flatMap(({claim, termIds}) => (termIds.length > 0 ? claim : []));
	return isCoveredBy(note, keeper, claims);
}

const disclaimersIn = memoize((note: Note): Token[] => {
	// "Never force-push" over a sentence with a negation of its own only sums that up.
	const isOwn = ({id}: Token): boolean =>
		!statementsOf(note).some(({claim, tokens}) => claim.block !== note.titleHeading && hasId(tokens, id));
	return captionTokensOf(note).filter(
		token => (token.kind === 'negation' || disclaimer.test(token.text)) && isOwn(token),
	);
});

/** "Rejected: use Redis" and "What not to do" judge the text. "Rollouts drop no requests" only sums it up. */
function isLabelledAsUntrue(note: Note): boolean {
	const caption = captionTokensOf(note);
	const isSummary =
		countShared(keysOf(caption), bodyKeysOf(note)) >= subjects.minSharedOfSummary &&
		keysOf(caption).size > subjects.maxTermsOfName;
	return !isSummary || disclaimersIn(note).some(word => word === caption[0] && word.kind !== 'negation');
}

const captionTokensOf = memoize((note: Note): Token[] => {
	const {title, name} = note.fields;
	const titles = [title, name?.includes(' ') && name, note.titleHeading && blockText(note.text, note.titleHeading)];
	return [
		...(descriptionOf(note)?.tokens ?? []),
		...titles.flatMap(text => (text ? tokenize(text, languageOf(note)) : [])),
	];
});

const bodyKeysOf = memoize((note: Note) =>
	keysOf(statementsOf(note).flatMap(({claim, tokens}) => (claim.block === note.titleHeading ? [] : tokens))),
);

/** The terms of a note's caption that the other note has nowhere. */
function ownTerms(note: Note, other: Note): Token[] {
	const theirs = termsOf(captionTokensOf(other));
	return termsOf(captionTokensOf(note)).filter(
		token =>
			!bodyKeysOf(other).has(token.key) && !theirs.some(term => term.id === token.id || areSynonyms(token, term)),
	);
}
