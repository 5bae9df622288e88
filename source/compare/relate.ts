import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import {maxBy} from '../support/collections.ts';
import {memoizePair} from '../support/memoize.ts';
import {type Matching, matchClaims} from './claims/match-claims.ts';
import {haveSeparateScopes} from './conflicts/certainty.ts';
import {findDisagreements} from './conflicts/disagreements.ts';
import {areSiblings, mayExcludeEachOther} from './conflicts/siblings.ts';
import {announcesChange, findStalenessHint, nameLikeness} from './conflicts/staleness.ts';
import type {Replacement} from './conflicts/supersession.ts';
import {mergeTrustOf, type Similarities} from './duplicates/merge-trust.ts';
import {overlapOf} from './neighbours/profile.ts';
import {type Dispute, disputedStatementsOf, isSupersession, type Pair, type Relation} from './pair.ts';
import {headlineOf, isAssertion, type Statement} from './statements.ts';
import {ranking, staleness} from './thresholds.ts';

/** What the rest of the KB knows about two notes. */
export type PairContext = Omit<Similarities, 'overlap'> & {
	readonly replacement?: Replacement;
	readonly areLinked?: boolean;
	/** One note already points to the other in place of a retired passage. */
	readonly hasUpdateLink?: boolean;
	readonly isDismissed?: (dispute: Dispute) => boolean;
};

/** Gives two notes their one relation. Conflict is tested first, because similar is not the same. */
export function relate(a: Note, b: Note, context: PairContext): Pair {
	const {similarity, meaning, replacement} = context;
	const overlap = overlapOf(a, b);
	const matching = matchingOf(a, b);
	const hint = hintOf(a, b);

	const siblings = areSiblings(a, b, matching);
	const disagreements = findDisagreements(a, b, siblings ? undefined : matching, context);
	const disputes = disagreements.disputes.filter(dispute => !context.isDismissed?.(dispute));
	const mayMerge = !disagreements.hasAny && !siblings && !replacement && !context.hasUpdateLink;
	const mergeTrust = mayMerge ? mergeTrustOf(a, b, matching, {similarity, overlap, meaning}) : undefined;

	const [dispute] = disputes;
	const relation = relationOf(disputes, replacement, mergeTrust);
	const isStrongHint = hint && hint.strength >= staleness.minStrengthToQuote && !mergeTrust;
	const bestEvidence = dispute ? disputedStatementsOf(a, dispute) : disagreements.suspects;
	const strongHint = isStrongHint ? hint.sentences : undefined;
	const suspects = bestEvidence ?? strongHint ?? closestClaims(matching) ?? hint?.sentences ?? headlinesOf(a, b);
	const isSuspect = siblings
		? mayExcludeEachOther(a, b, matching) && !haveSeparateScopes(a, b)
		: disagreements.suspects !== undefined;
	return {
		notes: [a, b],
		relation,
		similarity,
		overlap,
		mergeTrust,
		areSiblings: siblings || disagreements.areBothTrue,
		isSuspect,
		disputes,
		suspects,
		score: scoreOf(a, b, weightOf({relation, mergeTrust, isSuspect}), context),
	};
}

function relationOf(disputes: readonly Dispute[], replacement?: Replacement, mergeTrust?: Trust): Relation {
	if (disputes.length > 0) return disputes.some(isSupersession) ? 'superseded' : 'conflict';
	if (replacement) return 'superseded';
	return mergeTrust ? 'duplicate' : 'related';
}

/** The highest score that `relate` could give, found without matching any claims. */
export function maxScoreOf(a: Note, b: Note, context: PairContext): number {
	const maxWeight = Math.max(ranking.conflictWeight, ranking.mergeWeights.safe);
	return scoreOf(a, b, maxWeight, context);
}

// These depend on the two notes alone. Drafts share their notes, so after an answer only the changed ones are read again.
const matchingOf = memoizePair(matchClaims);
const hintOf = memoizePair(findStalenessHint);

/** The matching sentences that make the best evidence: alike, and yet differing. */
function closestClaims({matches}: Matching): [Statement, Statement] | undefined {
	const prose = matches.filter(({a, b}) => isAssertion(a) && isAssertion(b));
	const best = maxBy(
		prose,
		({shared, closeness, contrast}) =>
			Math.min(shared, ranking.maxSharedToQuote) * closeness * (contrast ? ranking.contrastWeightToQuote : 1),
	);
	return best && [best.a, best.b];
}

function headlinesOf(a: Note, b: Note): [Statement, Statement] | undefined {
	const first = headlineOf(a);
	const second = headlineOf(b);
	return first && second && [first, second];
}

type PairVerdict = Pick<Pair, 'relation' | 'mergeTrust' | 'isSuspect'>;

/** From 0 to 1: a logistic sum of the pair's similarity, its verdict, and the signs that it needs attention. */
function scoreOf(a: Note, b: Note, verdictWeight: number, context: PairContext): number {
	const {similarity, meaning = 0, areLinked} = context;
	const weights = ranking.signWeights;
	const signs =
		weights.staleness * (hintOf(a, b)?.strength ?? 0) +
		weights.nameLikeness * nameLikeness(a, b) +
		(announcesChange(a) || announcesChange(b) ? weights.announcedChange : 0) +
		(areLinked ? weights.link : 0) +
		(a.fields.type === b.fields.type ? weights.sameType : 0);
	const likeness = Math.max(similarity, meaning * ranking.meaningScale, ranking.minSimilarity);
	const sum = ranking.logSimilarityWeight * Math.log(likeness) + signs + verdictWeight + ranking.bias;
	return 1 / (1 + Math.exp(-sum));
}

function weightOf({relation, mergeTrust, isSuspect}: PairVerdict): number {
	if (mergeTrust) return ranking.mergeWeights[mergeTrust];
	return relation !== 'related' || isSuspect ? ranking.conflictWeight : 0;
}
