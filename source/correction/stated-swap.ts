// A sentence may name both values: "from Jenkins to Buildkite", "on Buildkite, not on Jenkins".

import {expectsValue} from '../compare/contrasts/roles.ts';
import {keysOf, termsOf} from '../compare/statements.ts';
import {hasKind, isLiteral, type Token} from '../language/tokens.ts';
import {type Swap, swapOf} from './swap.ts';
import {findRuns, isNumber, type Run, valueAfter, withJoined, withUnits} from './value-words.ts';

/** A swap that the owner's sentence calls for. */
export type Change = Swap & {
	/** The words that say what is true: the sentence without its old value. */
	readonly claim: readonly Token[];
	/** Other words of the sentence could as well be the new value. */
	readonly isDoubtful: boolean;
};

/** A longer sentence has "from", "to" and "not" for too many other reasons. */
const maxTerms = 12;

/** What speaks for a value being the new one. */
const weights = {sameWordBefore: 2, sameWordAfter: 1, placeForValue: 1, sameKind: 1, plainWordForLiteral: -1};

/** `passages` are those nearest to the sentence. One with the old value shows which words take its place. */
export function findStatedSwap(
	tokens: readonly Token[],
	passages: readonly (readonly Token[])[] = [],
): Change | undefined {
	if (termsOf(tokens).length > maxTerms) return undefined;
	const denial = tokens.findLastIndex(({kind}) => kind === 'negation');
	if (denial === -1) return findMove(tokens, passages);
	return findDeniedSwap(tokens.slice(0, denial), tokens.slice(denial + 1), passages);
}

function findMove(tokens: readonly Token[], passages: readonly (readonly Token[])[]): Change | undefined {
	const [from, to] = [lastPlaceOf(tokens, 'from'), lastPlaceOf(tokens, 'to')];
	// In "from now on we deploy to Vercel" no value follows "from".
	const opensValue = tokens.slice(from + 1).find(token => !hasKind([token], 'the', 'a', 'symbol'))?.isTerm;
	if (from === -1 || to === -1 || !opensValue) return undefined;
	const [old, fresh] = withUnits(
		tokens,
		withJoined(tokens, valueAfter(tokens, from)),
		tokens,
		withJoined(tokens, valueAfter(tokens, to)),
	);
	// A passage that goes from the same value to another shows the two to be the ends of a range.
	const isRange = passages.some(words => {
		const [start, end] = [lastPlaceOf(words, 'from'), lastPlaceOf(words, 'to')];
		const hasSameStart = start !== -1 && start < end && valueAfter(words, start)[0]?.id === old[0]?.id;
		return hasSameStart && valueAfter(words, end)[0]?.id !== fresh[0]?.id;
	});
	const swap = isRange ? undefined : swapOf(old, fresh);
	const verb = findVerbOfMove(tokens.slice(0, Math.min(from, to)));
	const claim = tokens.filter(
		token => token !== verb && token.kind !== 'from' && (!old.includes(token) || fresh.includes(token)),
	);
	return swap && {...swap, claim, isDoubtful: fresh.some(({isTerm}) => !isTerm)};
}

/** It follows a pronoun, as in "we moved the builds", or else the subject, as in "the builds moved". */
function findVerbOfMove(opening: readonly Token[]): Token | undefined {
	const terms = termsOf(opening);
	const verb = opening[0]?.kind === 'other' ? terms[0] : terms.slice(1).at(-1);
	return verb?.kind === 'word' ? verb : undefined;
}

function findDeniedSwap(
	claim: readonly Token[],
	denied: readonly Token[],
	passages: readonly (readonly Token[])[],
): Change | undefined {
	const old = findDeniedValue(denied, claim);
	const isSetOff = hasKind(claim.slice(-1), 'comma', 'stop', 'and', 'because');
	const before = denied.slice(0, old[0] && denied.indexOf(old[0]));
	// In "we do not deploy on Fridays" the denial is the sentence's own, and names no other value.
	const isContrast =
		isSetOff || ((claim.at(-1)?.isTerm || claim.at(-2)?.kind === 'comma') && termsOf(before).length === 0);
	if (old.length === 0 || !isContrast || termsOf(denied).length > old.length + 1) return undefined;

	const passage = passages.find(words => findRuns(words, old).length > 0) ?? [];
	const [best, second] = findCandidates(claim, old, passage)
		.map(run => ({...run, score: scoreOf(run, claim, old, [passage, denied])}))
		.sort((a, b) => b.score - a.score || b.start - a.start);
	// "Without Docker" and "never on Fridays" deny a value as well, so the new one must stand just where it does.
	const isPlain = isSetOff || hasKind(denied.slice(0, 1), 'other', 'by');
	if (!best || (!isPlain && best.score <= weights.sameWordBefore)) return undefined;

	const words = claim.slice(best.start, best.end);
	// Nothing shows where a value of plain words ends.
	const value = words.some(isLiteral) ? words : words.slice(0, old.length);
	const fresh = withJoined(claim, value);
	const swap = swapOf(...withUnits(denied, old, claim, fresh));
	const isDoubtful = best.score <= 0 || best.score === second?.score || fresh.length !== words.length;
	return swap && (best.score > 0 || termsOf(claim).length > fresh.length) ? {...swap, claim, isDoubtful} : undefined;
}

function findDeniedValue(denied: readonly Token[], claim: readonly Token[]): readonly Token[] {
	if (denied.some(isLiteral)) return withJoined(denied, valueAfter(denied, denied.findIndex(isLiteral) - 1));
	const claimed = keysOf(claim);
	const isOwn = ({isTerm, key}: Token): boolean => isTerm && !claimed.has(key);
	const upToLast = denied.slice(0, denied.findLastIndex(isOwn) + 1);
	return upToLast.slice(upToLast.findLastIndex(token => !isOwn(token)) + 1);
}

/** The values of a claim that could stand for the old one, and that the passage does not have already. */
function findCandidates(claim: readonly Token[], old: readonly Token[], passage: readonly Token[]): Run[] {
	const held = keysOf(passage);
	const classOf = (token: Token | undefined): string | undefined => {
		if (!token?.isTerm) return undefined;
		if (isNumber(old)) return token.kind === 'number' ? 'number' : undefined;
		if (isLiteral(token)) return 'literal';
		return held.has(token.key) ? undefined : 'word';
	};
	return claim.flatMap((token, start) => {
		if (!classOf(token) || classOf(token) === classOf(claim[start - 1])) return [];
		let end = start + 1;
		while (classOf(claim[end]) === classOf(token)) end++;
		const words = claim.slice(start, end);
		return isNumber(words) === isNumber(old) && words.some(({key}) => !held.has(key)) ? {start, end} : [];
	});
}

/** `holders` are lists of words in which the old value stands. */
function scoreOf(
	run: Run,
	claim: readonly Token[],
	old: readonly Token[],
	holders: readonly (readonly Token[])[],
): number {
	const wordBefore = (tokens: readonly Token[], {start}: Run): Token | undefined =>
		tokens.slice(0, start).findLast(token => !hasKind([token], 'the', 'a', 'symbol'));
	const places = holders.flatMap(tokens =>
		findRuns(tokens, old).map(place => ({before: wordBefore(tokens, place), after: tokens[place.end]})),
	);
	const [before, after] = [wordBefore(claim, run), claim[run.end]];
	const hasSameBefore = before && places.some(place => place.before?.id === before.id);
	const isLowerCase = /^\p{Ll}+$/u.test(claim[run.start]?.text ?? '');
	const hasSameAfter =
		after && !hasKind([after], 'comma', 'stop') && places.some(place => place.after?.id === after.id);
	return (
		(hasSameBefore ? weights.sameWordBefore : 0) +
		(hasSameAfter ? weights.sameWordAfter : 0) +
		(expectsValue(claim.slice(0, run.start)) ? weights.placeForValue : 0) +
		(old.some(isLiteral) && claim[run.start]?.kind === old[0]?.kind ? weights.sameKind : 0) +
		(old.some(isLiteral) && isLowerCase ? weights.plainWordForLiteral : 0)
	);
}

function lastPlaceOf(tokens: readonly Token[], kind: Token['kind']): number {
	return tokens.findLastIndex(token => token.kind === kind);
}
