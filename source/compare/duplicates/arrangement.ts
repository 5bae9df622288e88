// Two notes may have the same sentences, and say different things by where each stands.

import type {Note} from '../../note/note.ts';
import {groupBy} from '../../support/collections.ts';
import {memoize} from '../../support/memoize.ts';
import type {MatchedClaims, Matching} from '../claims/match-claims.ts';
import {parentLabelsKey, type Statement} from '../statements.ts';

/**
 * `opposed` notes order two steps differently, or disagree on which of their common headings a sentence belongs under.
 * In `moved` ones, a sentence that both have stands under other headings or lead-ins in each.
 */
type Rearrangement = 'opposed' | 'moved';

export function findRearrangement(a: Note, b: Note, {matches, covered}: Matching): Rearrangement | undefined {
	const agreeing = matches.filter(({contrast}) => !contrast);
	const twins = agreeing.filter(match => covered.has(match.a) && covered.has(match.b));
	if (reorderSteps(twins)) return 'opposed';

	// The same words under "Allowed" and under "Forbidden" are not the same claim.
	const isMoved = (match: MatchedClaims): boolean => {
		const [mine, theirs] = [labelOver(a, match.a), labelOver(b, match.b)];
		return mine !== '' && theirs !== '' && mine !== theirs;
	};
	const changesSides = (match: MatchedClaims): boolean =>
		labelsIn(b).has(labelOver(a, match.a)) && labelsIn(a).has(labelOver(b, match.b));
	const matchesByClaim = groupBy(agreeing, match => match.a);
	const moved = twins.filter(match => matchesByClaim.get(match.a)?.every(isMoved));
	if (moved.length === 0) return undefined;
	return moved.some(changesSides) ? 'opposed' : 'moved';
}

function labelOver(note: Note, {claim}: Statement): string {
	return parentLabelsKey(note, claim.block);
}

const labelsIn = memoize((note: Note) => new Set(note.blocks.map(block => parentLabelsKey(note, block))));

/** A step that recurs has no one place, and is left out. */
function reorderSteps(twins: readonly MatchedClaims[]): boolean {
	const steps = twins.filter(({a, b}) => a.claim.block.isStep && b.claim.block.isStep);
	const [byFirst, bySecond] = [groupBy(steps, ({a}) => a), groupBy(steps, ({b}) => b)];
	const single = steps.filter(({a, b}) => byFirst.get(a)?.length === 1 && bySecond.get(b)?.length === 1);
	const lists = groupBy(single, ({a, b}) => `${a.claim.block.group.from} ${b.claim.block.group.from}`);
	return [...lists.values()].some(list =>
		list.some(({b}, place) => b.claim.block.from < (list[place - 1]?.b.claim.block.from ?? 0)),
	);
}
