import {align} from '../compare/claims/alignment.ts';
import {contradicts} from '../compare/claims/compare-claims.ts';
import {type MatchedClaims, Matching} from '../compare/claims/match-claims.ts';
import {findFinishedWork} from '../compare/conflicts/finished-work.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {descriptionOf, isAssertion, parentLabelsKey, Statement, statementsOf} from '../compare/statements.ts';
import {claimMatching} from '../compare/thresholds.ts';
import type {Draft} from '../kb/draft.ts';
import {type Finding, quote, quotedFinding} from '../kb/finding.ts';
import {isLiteral} from '../language/tokens.ts';
import {anyOf, exactPattern} from '../language/word-lists.ts';
import {blockText} from '../note/blocks.ts';
import type {Note} from '../note/note.ts';
import {uniqueBy} from '../support/collections.ts';
import {cachedIfEmpty} from '../support/result-cache.ts';
import {shorten} from '../support/text.ts';

const correction = new RegExp(String.raw`^\W*${anyOf('correctionLabels')}(?![a-z])`, 'i');
const correctionAdverb = exactPattern('correctionAdverbs', '');

/** In a longer note, look-alike sentences are nearly always about different things. */
const maxClaimsWithoutCorrection = 15;

const minSameWords = 0.6;

/** Notes that disagree with themselves, most often through a correction that was appended and left the old claim standing. */
export function checkSelfContradictions({notes}: Draft): Finding[] {
	return notes
		.filter(note => !isSuperseded(note))
		.flatMap(note =>
			uniqueBy(disagreementsOf(note), ([old]) => old)
				.slice(0, 3)
				.map(([old, later]) => {
					const first = quote(note, old.claim);
					const second = quote(note, later.claim);
					return quotedFinding(
						'self-contradiction',
						'warning',
						[first, second],
						`It says "${shorten(first.text, 120)}", and on line ${second.line} "${shorten(second.text, 120)}".`,
					);
				}),
		);
}

const disagreementsOf = cachedIfEmpty('self-contradictions', disagreementsIn);

function disagreementsIn(note: Note): [Statement, Statement][] {
	const prose = statementsOf(note).filter(
		statement => isAssertion(statement) && statement.claim.block.kind !== 'row' && !statement.claim.block.isStep,
	);
	const corrections = prose.filter(statement => isCorrection(note, statement));
	const later = prose.length > maxClaimsWithoutCorrection ? corrections : prose.slice(1);
	const corrects = new Set(corrections.map(({claim}) => claim));
	const description = descriptionOf(note);
	const bare = later.map(statement => (corrects.has(statement.claim) ? withoutItsLabel(statement) : statement));

	const mayDisagree = (fresh: Statement, old: Statement): boolean => {
		const [first, second] = [old.claim, fresh.claim];
		if (first.from >= second.from) return false;
		if (corrects.has(second)) return true;
		const areInOneList = first.block.item !== undefined && first.block.group === second.block.group;
		return (
			old !== description &&
			!areInOneList &&
			old.tokens[0]?.kind !== 'it' &&
			Math.max(fresh.tokens.length, old.tokens.length) <= claimMatching.maxTokens &&
			isMostOfBoth(align(fresh.tokens, old.tokens).shared, fresh, old) &&
			parentLabelsKey(note, first.block) === parentLabelsKey(note, second.block)
		);
	};
	const isDisagreement = (match: MatchedClaims): boolean => {
		const {a, b, shared, contrast} = match;
		const couldBeSynonyms =
			contrast?.kind === 'value' && !contrast.a.some(isLiteral) && prose.length > maxClaimsWithoutCorrection;
		if (!contradicts(match) || couldBeSynonyms || shared < 2) return false;
		return corrects.has(a.claim) || isMostOfBoth(shared, a, b);
	};
	const earlier = description && corrections.length > 0 ? [description, ...prose] : prose;
	const contradicted = new Matching(bare, earlier).between(mayDisagree).filter(isDisagreement);
	const finished = corrections.length === 0 ? [] : findFinishedWork(note, note);
	return [
		...contradicted.map(({a, b}): [Statement, Statement] => [b, a]),
		...finished.filter(([open, done]) => corrects.has(done.claim) && open.claim.from < done.claim.from),
	];
}

/** A clause of a longer sentence is too little to go by. */
function isMostOfBoth(shared: number, a: Statement, b: Statement): boolean {
	return 2 * shared >= (a.termIds.length + b.termIds.length) * minSameWords;
}

function isCorrection({text}: Note, {claim: {block}}: Statement): boolean {
	const heading = block.headings.at(-1);
	return (
		correction.test(text.slice(block.content.from, block.content.from + 30)) ||
		(heading !== undefined && heading.level > 1 && correction.test(blockText(text, heading)))
	);
}

/** "Update 2026-05-01:" dates the correction, and must not make it one of a dated series. */
function withoutItsLabel({claim, tokens}: Statement): Statement {
	const colon = correction.test(claim.text)
		? tokens.slice(0, 8).findIndex(({text}) => text === ':' || text === '—')
		: -1;
	const opening = colon === -1 && correction.test(claim.text) ? 1 : colon + 1;
	return new Statement(claim, () => tokens.slice(opening).filter(({text}) => !correctionAdverb.test(text)));
}
