import {diverges} from '../../compare/claims/compare-claims.ts';
import {covers} from '../../compare/claims/cover.ts';
import {type MatchedClaims, Matching} from '../../compare/claims/match-claims.ts';
import {parentLabelsKey, type Statement, statementsOf} from '../../compare/statements.ts';
import {isLiteral} from '../../language/tokens.ts';
import {type Claim, labelOf, removeClaims} from '../../note/claims.ts';
import {coverKeyOf} from '../../note/coverage.ts';
import type {Note} from '../../note/note.ts';
import {contains, replaceRange} from '../../note/splice.ts';
import {type Removal, removal} from '../../pass/proposal.ts';
import {uniqueBy} from '../../support/collections.ts';
import {isPointer, passagesOf} from '../shared/passages.ts';

/** Two notes with one wording left of each claim that both make, and the wordings that went. */
type Folded = {readonly base: Note; readonly other: Note; readonly removes: readonly Removal[]};

/** Below this, two sentences are on one subject, and each says something of its own. */
const minCloseness = 0.5;

/** Rules only guess that two sentences say the same, so this is for a person to accept. */
export function foldRewordings(
	base: Note,
	other: Note,
	mayFold: (match: MatchedClaims) => boolean = () => true,
): Folded {
	const matches = new Matching(proseOf(base), proseOf(other)).matches.filter(
		match => mayFold(match) && isRewording(base, other, match),
	);
	const best = uniqueBy(
		uniqueBy(
			matches.toSorted((x, y) => y.closeness - x.closeness),
			({b}) => b,
		),
		({a}) => a,
	);
	const twins = new Map(best.map(match => [match.b.claim, match]));
	const ending = passagesOf(base).findLast(({blocks: [first]}) => !isPointer(base, first));
	// What is left of a passage goes to the end of the note, so its opening may fold only into what stands there.
	const folded = passagesOf(other).flatMap(({claims}) => {
		const found = claims.flatMap(claim => twins.get(claim) ?? []);
		const keepsItsPlace = found.length === claims.length || found.every(({a}) => ending && contains(ending, a.claim));
		return keepsItsPlace ? found : [];
	});

	const fuller = folded.filter(isFuller);
	const gone = folded.map(({b}) => b.claim);
	return {
		base: base.edited(fuller.map(({a, b}) => replaceRange(a.claim, b.claim.text))),
		other: other.edited(removeClaims(other.text, other.claims, gone)),
		removes: folded
			.filter(({a, b}) => coverKeyOf(base, a.claim) !== coverKeyOf(other, b.claim))
			.map(match =>
				isFuller(match) ? fold(base, match.a.claim, match.b.claim) : fold(other, match.b.claim, match.a.claim),
			),
	};
}

function proseOf(note: Note): Statement[] {
	const leads = new Set(note.blocks.map(({lead}) => lead));
	return statementsOf(note).filter(
		({claim: {block}}) => (block.kind === 'paragraph' || block.kind === 'item') && !block.isStep && !leads.has(block),
	);
}

function isRewording(base: Note, other: Note, match: MatchedClaims): boolean {
	const {a, b} = match;
	const keepsLiterals = b.tokens.filter(isLiteral).every(({text}) => base.text.includes(text));
	return (
		match.closeness >= minCloseness &&
		!diverges(match) &&
		(keepsLiterals || isFuller(match)) &&
		parentLabelsKey(base, a.claim.block) === parentLabelsKey(other, b.claim.block)
	);
}

function isFuller({a, b}: MatchedClaims): boolean {
	return (
		covers(b, a) && !covers(a, b) && labelOf(a.claim.text) === labelOf(b.claim.text) && !b.claim.text.includes('\n')
	);
}

function fold(note: Note, gone: Claim, kept: Claim): Removal {
	return {...removal(note, gone.text), keptAs: kept.text};
}
