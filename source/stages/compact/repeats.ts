import {countCommon} from '../../compare/neighbours/profile.ts';
import {type Statement, statementsOf} from '../../compare/statements.ts';
import {type Block, blockText} from '../../note/blocks.ts';
import type {Claim} from '../../note/claims.ts';
import {coverKeyOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {groupBy, sumBy} from '../../support/collections.ts';
import {passagesOf} from '../shared/passages.ts';
import {refersBack} from '../shared/references.ts';

/** `adjacent` are whole blocks that repeat the block directly before them. The `others` need a person. */
export type Repeats = {readonly adjacent: readonly Claim[]; readonly others: readonly Claim[]};

/** A shorter sentence, such as "Press Enter" or "Deploy failed", may be meant each time. */
const minTerms = 3;

/** How far back a repeat's twin is looked for. It bounds the work on a very long note. */
const maxBlocksBetween = 100;

type Said = {readonly block: Block; readonly statements: readonly Statement[]; readonly key: string};

export function findRepeats(note: Note, isLoose: (claim: Claim) => boolean): Repeats {
	const repeats = {adjacent: [] as Claim[], others: [] as Claim[]};
	// A quick test that spares most notes the real one.
	if (new Set(statementsOf(note).map(fingerprintOf)).size === note.claims.length) return repeats;

	const said = [...groupBy(statementsOf(note), ({claim}) => claim.block)].map(
		([block, statements]): Said => ({
			block,
			statements,
			key: statements.map(({claim}) => coverKeyOf(note, claim)).join('\n'),
		}),
	);
	const isLog = said.some(({block}) => isDated(note, block));
	for (const [place, current] of said.entries()) {
		const {block, statements} = current;
		const claims = statements.map(({claim}) => claim);
		// A bullet under a lead-in may be a step.
		if (!claims.every(isLoose) || block.lead || isDated(note, block)) continue;
		const before = said.slice(Math.max(0, place - maxBlocksBetween), place);
		const isSubstantial = new Set(statements.flatMap(({termIds}) => termIds)).size >= minTerms;
		if (isSubstantial && followsItsTwin(note, current, before.at(-1)))
			repeats[isLog ? 'others' : 'adjacent'].push(...claims);
		else if (isSubstantial && !isLog && repeatsEarlier(note, current, before, said[place + 1]))
			repeats.others.push(...claims);
		else repeats.others.push(...findDoubledSentences(note, claims));
	}
	return repeats;
}

/** Equal for two statements with the same terms, and seldom for any others. */
function fingerprintOf({tokens}: Statement): number {
	return sumBy(tokens, ({id, isTerm}) => (isTerm ? id * id : 0));
}

function followsItsTwin({text}: Note, {block, key}: Said, previous: Said | undefined): boolean {
	return previous?.key === key && text.slice(previous.block.to, block.from).trim() === '';
}

/** The same words can be a second fact: in another list, as part of another passage, or as the last word on a subject. */
function repeatsEarlier(note: Note, current: Said, before: readonly Said[], next: Said | undefined): boolean {
	const place = before.findLastIndex(({key}) => key === current.key);
	const twin = before[place]?.block;
	if (!twin || refersBack(note, current.block) || (next && refersBack(note, next.block))) return false;
	const isWholePassage = (block: Block): boolean =>
		passagesOf(note).some(({blocks}) => blocks.length === 1 && blocks[0] === block);
	const standsAlone = twin.item ? twin.group === current.block.group : [twin, current.block].every(isWholePassage);
	const between = before.slice(place + 1).flatMap(({statements}) => statements.map(({termIds}) => termIds));
	const isTakenUp = current.statements
		.map(({termIds}) => termIds)
		.some(own => between.some(other => countCommon(own, other) >= own.length - 1));
	return standsAlone && !isTakenUp;
}

function findDoubledSentences(note: Note, claims: readonly Claim[]): Claim[] {
	const keys = claims.map(claim => coverKeyOf(note, claim));
	return claims.filter((_claim, place) => keys[place] === keys[place - 1]);
}

function isDated({text}: Note, block: Block): boolean {
	return block.kind !== 'code' && /^\W{0,3}(?:\d{1,4}[-/.]\d\d?[-/.]\d|\d\d?:\d\d)/.test(blockText(text, block));
}
