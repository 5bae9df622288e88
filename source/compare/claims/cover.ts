import type {Token, TokenKind} from '../../language/tokens.ts';
import {hasKind} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import type {Claim} from '../../note/claims.ts';
import {countCommon} from '../neighbours/profile.ts';
import type {Statement} from '../statements.ts';
import {claimMatching, reading} from '../thresholds.ts';
import {qualifierKey} from './qualifiers.ts';

const personalPronoun = exactPattern('personalPronouns');

/** These give the next word its role: "from staging" is not "to staging". */
const roles = new Set<TokenKind>(['from', 'to', 'by', 'negation']);

/** Whether `fuller` says all that `claim` says: its literals, negations, modals and stems, in the same roles. */
export function covers(fuller: Statement, claim: Statement): boolean {
	if (countCommon(fuller.termIds, claim.termIds) < claim.termIds.length) return false;
	if (fuller.claim.text === claim.claim.text || exactForm(fuller.claim) === exactForm(claim.claim)) return true;
	if (isVerbatim(fuller.claim) || isVerbatim(claim.claim)) return false;
	return isQuestion(fuller.claim) === isQuestion(claim.claim) && coversTokens(fuller.tokens, claim.tokens);
}

export function coversTokens(fuller: readonly Token[], tokens: readonly Token[]): boolean {
	if (opensWith(fuller, tokens)) return true;
	// What stands between semicolons or dashes is a sentence of its own.
	const breaks = fuller.flatMap(({kind}, index) => (kind === 'stop' ? index : []));
	return (
		breaks.length > 0 &&
		breaks.length <= claimMatching.maxBreaksInSentence &&
		[-1, ...breaks].some((from, part) => opensWith(fuller.slice(from + 1, breaks[part]), tokens))
	);
}

function opensWith(fuller: readonly Token[], tokens: readonly Token[]): boolean {
	if (!tokens.some(({isTerm, kind}) => isTerm || kind === 'link')) return false;
	const wanted = tokens.filter(mustMatch);
	const offered = fuller.filter(mustMatch);
	// Words added in front or in the middle can undo a claim: "we plan to", "almost". Only a phrase after it adds to it.
	if (!wanted.every((token, index) => isSameWord(offered[index], token))) return false;
	const added = offered[wanted.length];
	if (added?.isTerm && fuller[indexOfNth(fuller, wanted.length) - 1]?.isTerm) return false;
	return (
		qualifierKey(fuller) === qualifierKey(tokens) &&
		(hasKind(fuller, 'always') || !hasKind(tokens, 'always')) &&
		personsAgree(fuller, tokens)
	);
}

/** A claim's text without the differences that wrapping and line ends make. */
export function exactForm(claim: Claim): string {
	if (!/[^\S ]| {2}/.test(claim.text)) return claim.text;
	return claim.block.kind === 'code'
		? claim.text.replace(/\r/g, '')
		: claim.text.replace(/\n[ \t>]*/g, ' ').replace(/\s+/g, ' ');
}

function isVerbatim({block}: Claim): boolean {
	return block.kind === 'code' || block.kind === 'html';
}

function isQuestion({text}: Claim): boolean {
	return /[?？][*_]*$/.test(text.slice(-reading.sentenceEndLength));
}

function mustMatch({isTerm, kind}: Token): boolean {
	return isTerm || kind === 'link' || kind === 'symbol' || roles.has(kind);
}

/** The index in the whole sentence of the token at `place` among those that must match. */
function indexOfNth(tokens: readonly Token[], place: number): number {
	let seen = 0;
	return tokens.findIndex(token => mustMatch(token) && seen++ === place);
}

function isSameWord(kept: Token | undefined, wanted: Token): boolean {
	if (kept?.id !== wanted.id) return false;
	if (wanted.kind === 'code') return kept.text === wanted.text;
	if (wanted.kind === 'number') return /^\D/.test(wanted.text) || kept.text === wanted.text;
	return wanted.kind !== 'name' || kept.text.toLowerCase() === wanted.text.toLowerCase();
}

/** "I review it" is not "you review it". A sentence that names nobody agrees with either. */
export function personsAgree(fuller: readonly Token[], tokens: readonly Token[]): boolean {
	const personsOf = (words: readonly Token[]): string[] =>
		words.map(({text}) => text.toLowerCase()).filter(word => personalPronoun.test(word));
	const persons = personsOf(tokens);
	return persons.length === 0 || persons.join() === personsOf(fuller).join();
}
