import type {Token, TokenKind} from '../../language/tokens.ts';
import {exactPattern} from '../../language/word-lists.ts';
import type {Claim} from '../../note/claims.ts';
import {addTo} from '../../support/collections.ts';
import {countCommon} from '../neighbours/profile.ts';
import {type Statement, termIdsOf} from '../statements.ts';
import {qualifiersOf} from './qualifiers.ts';

const personalPronoun = exactPattern('personalPronouns');

/** These give the next word its role: "from staging" is not "to staging". */
const roles = new Set<TokenKind>(['from', 'to', 'by', 'negation']);

/** Enough for any real note, and it keeps thousands of look-alike lines from costing their square. */
const maxCandidates = 200;

/** Whether `fuller` says all that `claim` says: its literals, negations, modals and stems, in the same roles. */
export function covers(fuller: Statement, claim: Statement): boolean {
	if (countCommon(termIdsOf(fuller), termIdsOf(claim)) < termIdsOf(claim).length) return false;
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
		breaks.length < 8 &&
		[-1, ...breaks].some((from, part) => opensWith(fuller.slice(from + 1, breaks[part]), tokens))
	);
}

function opensWith(fuller: readonly Token[], tokens: readonly Token[]): boolean {
	if (!tokens.some(({isTerm, kind}) => isTerm || kind === 'link')) return false;
	const wanted = skeletonOf(tokens);
	const offered = skeletonOf(fuller);
	// Words added in front or in the middle can undo a claim: "we plan to", "almost". Only a phrase after it adds to it.
	if (!wanted.every((token, index) => isSameWord(offered[index], token))) return false;
	const added = offered[wanted.length];
	if (added?.isTerm && fuller[indexOfNth(fuller, wanted.length) - 1]?.isTerm) return false;
	const isUniversal = (words: readonly Token[]): boolean => words.some(({kind}) => kind === 'always');
	return (
		qualifiersOf(fuller) === qualifiersOf(tokens) &&
		(isUniversal(fuller) || !isUniversal(tokens)) &&
		personsAgree(fuller, tokens)
	);
}

/** Finds a statement that covers a given one, among many, through the rarest word that they must share. */
export class CoverIndex<Item extends Statement> {
	readonly #exact = new Map<string, Item[]>();
	readonly #byTerm = new Map<number, Item[]>();

	constructor(items: Iterable<Item> = []) {
		for (const item of items) this.add(item);
	}

	add(item: Item): void {
		addTo(this.#exact, exactForm(item.claim), item);
		for (const id of anchorsOf(item)) addTo(this.#byTerm, id, item);
	}

	find(statement: Statement, isEligible: (item: Item) => boolean = () => true): Item | undefined {
		const exact = this.#exact.get(exactForm(statement.claim))?.slice(0, maxCandidates).find(isEligible);
		if (exact) return exact;
		let rarest: readonly Item[] | undefined;
		for (const id of anchorsOf(statement)) {
			const holders = this.#byTerm.get(id) ?? [];
			if (!rarest || holders.length < rarest.length) rarest = holders;
		}
		return rarest?.slice(0, maxCandidates).find(item => covers(item, statement) && isEligible(item));
	}
}

/** A claim's text without the differences that wrapping and line ends make. */
export function exactForm(claim: Claim): string {
	if (!/[^\S ]| {2}/.test(claim.text)) return claim.text;
	return claim.block.kind === 'code'
		? claim.text.replace(/\r/g, '')
		: claim.text.replace(/\n[ \t>]*/g, ' ').replace(/\s+/g, ' ');
}

function anchorsOf({tokens}: Statement): Set<number> {
	return new Set(tokens.filter(({isTerm, kind}) => isTerm || kind === 'link').map(({id}) => id));
}

function isVerbatim({block}: Claim): boolean {
	return block.kind === 'code' || block.kind === 'html';
}

function isQuestion({text}: Claim): boolean {
	return /[?？][*_]*$/.test(text.slice(-4));
}

function skeletonOf(tokens: readonly Token[]): Token[] {
	return tokens.filter(isInSkeleton);
}

function isInSkeleton({isTerm, kind}: Token): boolean {
	return isTerm || kind === 'link' || kind === 'symbol' || roles.has(kind);
}

/** Where the skeleton's token at `place` stands in the whole sentence. */
function indexOfNth(tokens: readonly Token[], place: number): number {
	let seen = 0;
	return tokens.findIndex(token => isInSkeleton(token) && seen++ === place);
}

function isSameWord(kept: Token | undefined, wanted: Token): boolean {
	if (kept?.id !== wanted.id) return false;
	if (wanted.kind === 'code') return kept.text === wanted.text;
	if (wanted.kind === 'number') return /^\D/.test(wanted.text) || kept.text === wanted.text;
	return wanted.kind !== 'name' || kept.text.toLowerCase() === wanted.text.toLowerCase();
}

/** "I review it" is not "you review it". A sentence that names nobody agrees with either. */
function personsAgree(fuller: readonly Token[], tokens: readonly Token[]): boolean {
	const personsOf = (words: readonly Token[]): string[] =>
		words.map(({text}) => text.toLowerCase()).filter(word => personalPronoun.test(word));
	const persons = personsOf(tokens);
	return persons.length === 0 || persons.join() === personsOf(fuller).join();
}
