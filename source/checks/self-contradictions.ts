import {contradicts} from '../compare/claims/compare-claims.ts';
import {type MatchedClaims, matchStatements} from '../compare/claims/match-claims.ts';
import {findFinishedWork} from '../compare/conflicts/finished-work.ts';
import {isSuperseded} from '../compare/conflicts/supersession.ts';
import {descriptionOf, isAssertion, parentLabelsKey, Statement, statementsOf} from '../compare/statements.ts';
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

	const isDisagreement = (match: MatchedClaims): boolean => {
		const old = match.b.claim;
		const fresh = match.a.claim;
		if (old.from >= fresh.from || !contradicts(match)) return false;
		const couldBeSynonyms =
			match.contrast?.kind === 'value' &&
			!match.contrast.a.some(isLiteral) &&
			prose.length > maxClaimsWithoutCorrection;
		if (couldBeSynonyms) return false;
		if (!later.includes(match.a)) return match.shared >= 2;
		const areInOneList = old.block.item !== undefined && old.block.group === fresh.block.group;
		return (
			match.b !== description &&
			// A clause of a longer sentence is too little to go by.
			2 * match.shared >= (match.a.termIds.length + match.b.termIds.length) * minSameWords &&
			match.shared >= 2 &&
			!areInOneList &&
			match.b.tokens[0]?.kind !== 'it' &&
			parentLabelsKey(note, old.block) === parentLabelsKey(note, fresh.block)
		);
	};
	const contradicted = matchStatements(
		bare,
		description && corrections.length > 0 ? [description, ...prose] : prose,
	).matches.filter(isDisagreement);
	const finished = corrections.length === 0 ? [] : findFinishedWork(note, note);
	return [
		...contradicted.map(({a, b}): [Statement, Statement] => [b, a]),
		...finished.filter(([open, done]) => corrects.has(done.claim) && open.claim.from < done.claim.from),
	];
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
	return new Statement(
		claim,
		tokens.slice(opening).filter(({text}) => !correctionAdverb.test(text)),
	);
}
