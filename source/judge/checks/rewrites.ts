import {exactForm} from '../../compare/claims/cover.ts';
import {parentLabelsKey, type Statement} from '../../compare/statements.ts';
import type {Token} from '../../language/tokens.ts';
import {type Claim, removeClaims, ruleLabelOf} from '../../note/claims.ts';
import type {Note} from '../../note/note.ts';
import {replaceRange, type Splice} from '../../note/splice.ts';
import {type Removal, removal} from '../../pass/proposal.ts';
import {keepValid, quoted, Rejection} from '../../pass/rejection.ts';
import {sumBy} from '../../support/collections.ts';
import type {Rewrite} from '../kinds.ts';
import {findWholeSentences} from './quotes.ts';
import {
	assertAddsNoForce,
	assertAddsNothing,
	assertCarries,
	assertOnlyCorrects,
	readWording,
	type Wording,
} from './wording.ts';

/** A rewrite that passed: the claims that go, in order, and the sentence that takes the first one's place. */
type Reworded = {readonly old: readonly [Statement, ...Statement[]]; readonly text: string};

/** The rewrites that leave a note shorter and saying the same. */
export function readRewrites(
	note: Note,
	rewrites: readonly Rewrite[],
	reportProblem: (problem: string) => void,
): Reworded[] {
	const taken = new Set<Statement>();
	return keepValid(rewrites, reportProblem, rewrite => {
		const old = findSentences(note, rewrite.old, taken);
		for (const statement of old) assertRewordable(note, statement);
		assertOneSetting(note, old);
		assertNoTwinLeft(note, old);
		const {text} = readCarrier(note, old, rewrite.new);
		if (text.length >= sumBy(old, ({claim}) => claim.text.length - ruleLabelOf(claim.text).length))
			throw new Rejection(`${quoted(text)} is no shorter`);
		for (const statement of old) taken.add(statement);
		return {old, text};
	});
}

/** Reads a sentence that must say just what some others do. */
function readCarrier(note: Note, old: readonly Statement[], typed: string): Wording {
	const wording = readSentence(note, typed);
	const sources = old.map(({tokens}) => tokens);
	for (const tokens of sources) assertCarries(wording, tokens, note, {isJoined: old.length > 1});
	assertAddsNothing(wording, sources.flat(), note);
	assertAddsNoForce(wording, sources);
	return wording;
}

/** Reads a sentence that corrects an old one by some evidence, and so may draw on both and on nothing else. */
export function readCorrection(note: Note, old: Statement, evidence: readonly Token[], typed: string): Wording {
	const wording = readSentence(note, typed);
	assertAddsNothing(wording, [...old.tokens, ...evidence], note);
	assertOnlyCorrects(wording, old.tokens, evidence, note);
	assertAddsNoForce(wording, [old.tokens, evidence]);
	return wording;
}

export function spliceRewrites(note: Note, reworded: readonly Reworded[]): {splices: Splice[]; removes: Removal[]} {
	const replaced = reworded.map(({old: [{claim}], text}) => replaceRange(claim, ruleLabelOf(claim.text) + text));
	const joined = reworded.flatMap(({old}) => old.slice(1).map(({claim}) => claim));
	return {
		splices: [...replaced, ...removeClaims(note.text, note.claims, joined)],
		removes: reworded.flatMap(({old}) => old.map(({claim}) => removal(note, claim.text))),
	};
}

function findSentences(note: Note, quotes: readonly string[], taken: ReadonlySet<Statement>): Reworded['old'] {
	const used = new Set(taken);
	const found = quotes.flatMap(quote => {
		const statements = findWholeSentences(note, quote, used);
		for (const statement of statements) used.add(statement);
		return statements;
	});
	const [first, ...others] = found.sort((a, b) => a.claim.from - b.claim.from);
	if (!first) throw new Rejection('a new sentence must say which old ones it carries');
	return [first, ...others];
}

function readSentence(note: Note, typed: string): Wording {
	return readWording(typed.slice(ruleLabelOf(typed).length), note);
}

export function assertRewordable(note: Note, {claim}: Statement): void {
	if (note.isLockedAt(claim.from)) throw new Rejection(`${quoted(claim.text)} is locked`);
	if (claim.from < note.bodyFrom || (claim.block.kind !== 'paragraph' && claim.block.kind !== 'item'))
		throw new Rejection(`${quoted(claim.text)} is not prose`);
}

/** A sentence that moves to another heading, step or parent item would say something else there. */
function assertOneSetting(note: Note, [first, ...others]: Reworded['old']): void {
	const {block: home} = first.claim;
	const stray = others.find(
		({claim: {block}}) =>
			block !== home &&
			(block.isStep ||
				note.blocks.some(({lead}) => lead === block) ||
				parentLabelsKey(note, block) !== parentLabelsKey(note, home)),
	);
	if (stray) throw new Rejection(`${quoted(stray.claim.text)} cannot leave its heading, step or list`);
}

/** A quote that fits two places does not say which is meant, and would fit the second in the next run. */
function assertNoTwinLeft(note: Note, old: Reworded['old']): void {
	const isTwin = (claim: Claim): boolean =>
		old.some(statement => exactForm(statement.claim) === exactForm(claim)) &&
		old.every(statement => statement.claim !== claim);
	const twin = note.claims.find(isTwin);
	if (twin) throw new Rejection(`${quoted(twin.text)} stands in more than one place`);
}
