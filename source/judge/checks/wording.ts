// What a model's own sentence may say. The loss check takes a reworded claim as removed, so these rules stand in for it.

import {compareClaims, contradicts} from '../../compare/claims/compare-claims.ts';
import {languageOf, termsOf} from '../../compare/statements.ts';
import {areOpposites} from '../../language/thesaurus.ts';
import {tokenize} from '../../language/tokenize.ts';
import {findLockedRanges} from '../../note/locked.ts';
import type {Note} from '../../note/note.ts';
import {quoted, Rejection} from '../../pass/rejection.ts';
import {findSecrets, redactionMark} from '../../secrets/secrets.ts';
import {printable} from '../../support/text.ts';
import {isExact, keepsOrder, missingFrom, qualifiersOf, swapsRole, type Words} from './words.ts';

/** A line that a model wrote, with its words. */
export type Wording = {readonly text: string; readonly tokens: Words};

/** The share of a sentence's words that a rewording may drop, and the share of its own that may be new. */
const maxDropped = 0.5;
const maxAdded = 0.2;

const maxSummaryLength = 300;

/** Reads a model's text as one line of prose, which cannot open a block, a comment, frontmatter or a locked section. */
export function readWording(typed: string, note: Note): Wording {
	const text = typed.trim().replace(/^[-*+] /, '');
	const isMarkup = /^(?:#{1,6} |[>|]|[-=_*]{3}|`{3}|~{3}|\d+[.)] |[-*+] |\[[^\]]*\]:)|<[!/a-z]|!\[/i;
	const isPlain = !/[\n\t]|\p{Cf}/u.test(text) && printable(text) === text;
	if (text === '' || !isPlain || isMarkup.test(text.replace(/`[^`]+`/g, 'code')))
		throw new Rejection(`${quoted(typed)} is not one line of prose`);
	if (findLockedRanges(text, () => note.with({text}).blocks).length > 0)
		throw new Rejection(`${quoted(typed)} would lock its section`);
	if (text.includes(redactionMark) || findSecrets(text).length > 0)
		throw new Rejection('a sentence with a secret cannot be reworded');
	return {text, tokens: tokenize(text, languageOf(note))};
}

/** The new sentence says all that the old one did: its exact values in order, its negations, its force and most words. */
export function assertCarries(wording: Wording, old: Words, note: Note, options = {isJoined: false}): void {
	const {tokens} = wording;
	const dropped = missingFrom(tokens, old);
	const lost = dropped.find(token => isExact(token, note));
	if (lost) throw refusal(wording, `drops "${lost.text}"`);
	if (!keepsOrder(old, tokens, options)) throw refusal(wording, 'changes the order of its words');

	const countIn = (words: Words, key: string): number => qualifiersOf(words).filter(other => other.key === key).length;
	const qualifier = qualifiersOf(old).find(({key}) => countIn(tokens, key) < countIn(old, key));
	if (qualifier) throw refusal(wording, `drops or moves "${qualifier.text}"`);
	if (dropped.length > termsOf(old).length * maxDropped) throw refusal(wording, 'leaves out too much');

	const isReversed = missingFrom(old, tokens).some(added => dropped.some(word => areOpposites(word, added)));
	if (isReversed || swapsRole(old, tokens) || contradicts(compareClaims(old, tokens)))
		throw refusal(wording, 'says something else');
}

/** The new sentence has no exact value, and few words, that its sources lack. */
export function assertAddsNothing(wording: Wording, sources: Words, note: Note): void {
	const added = missingFrom(sources, wording.tokens);
	const invented = added.find(token => isExact(token, note));
	if (invented) throw refusal(wording, `adds "${invented.text}"`);
	if (added.length > Math.max(1, termsOf(wording.tokens).length * maxAdded))
		throw refusal(wording, `adds words of its own: ${added.map(({text}) => text).join(', ')}`);
}

/** The new sentence denies, demands and limits nothing that its sources do not. */
export function assertAddsNoForce(wording: Wording, sources: readonly Words[]): void {
	const known = new Set(sources.flatMap(qualifiersOf).map(({key}) => key));
	const added = qualifiersOf(wording.tokens).find(({key}) => !known.has(key));
	if (added) throw refusal(wording, `adds "${added.text}"`);
}

/** A correction gives up an exact value only for another, and a negation only where its evidence has none. */
export function assertOnlyCorrects(wording: Wording, old: Words, evidence: Words, note: Note): void {
	const {tokens} = wording;
	const isNegated = (words: Words): boolean => words.some(({kind}) => kind === 'negation');
	const added = missingFrom(old, tokens);
	const lost = missingFrom(tokens, old).filter(token => isExact(token, note))[added.length];
	if (lost) throw refusal(wording, `drops "${lost.text}"`);
	if (isNegated(old) && isNegated(evidence) && !isNegated(tokens)) throw refusal(wording, 'drops a negation');
	if (added.length === 0 && isNegated(old) === isNegated(tokens)) throw refusal(wording, 'corrects nothing');
}

/** A description or index line: one short line, made of the words of what it describes. */
export function readSummary(typed: string, sources: Words, note: Note): string {
	const wording = readWording(typed, note);
	if (wording.text.length > maxSummaryLength) throw refusal(wording, 'is too long for one line');
	assertAddsNothing(wording, sources, note);
	return wording.text;
}

function refusal({text}: Wording, problem: string): Rejection {
	return new Rejection(`${quoted(text)} ${problem}`);
}
