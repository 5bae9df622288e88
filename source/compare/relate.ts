import {lowestTrust, type Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import {maxBy} from '../support/collections.ts';
import {lazy, memoizePair} from '../support/memoize.ts';
import {remember} from '../support/result-cache.ts';
import {type Matching, matchClaims} from './claims/match-claims.ts';
import {haveSeparateScopes, isShort} from './conflicts/certainty.ts';
import {findDisagreements} from './conflicts/disagreements.ts';
import {areSiblings, mayExcludeEachOther} from './conflicts/siblings.ts';
import {announcesChange, findStalenessHint, nameLikeness} from './conflicts/staleness.ts';
import type {Replacement} from './conflicts/supersession.ts';
import {areUnrelatedDocuments} from './duplicates/documents.ts';
import {mayBeDuplicates, mergeTrustOf, type Similarities} from './duplicates/merge-trust.ts';
import {areTwoFacts, mergeCeilingOf} from './entries.ts';
import {countCommon, overlapOf, wordIdsOf} from './neighbours/profile.ts';
import {
	type Dispute,
	disputedStatementsOf,
	evidenceOf,
	isSupersession,
	type Pair,
	type PairEvidence,
	type Relation,
	type Suspects,
} from './pair.ts';
import {compareRecency} from './recency.ts';
import {headlineOf, isAssertion, type Statement} from './statements.ts';
import {ranking, staleness} from './thresholds.ts';

/** What the rest of the KB knows about two notes. */
export type PairContext = Omit<Similarities, 'overlap'> & {
	readonly replacement?: Replacement;
	readonly areLinked?: boolean;
	/** One note already points to the other in place of a retired passage. */
	readonly hasUpdateLink?: boolean;
	/** The owner has said so, or the lines around the two show it. */
	readonly isBothTrue?: (dispute: Dispute) => boolean;
};

/** Gives two notes their one relation. Conflict is tested first, because similar is not the same. */
export function relate(a: Note, b: Note, context: PairContext): Pair {
	const {similarity, meaning, replacement, hasUpdateLink} = context;
	const rounded = roundSimilarity(context);
	const reading = lazy(() => readPair(a, b, {similarity: rounded, meaning, replacement, hasUpdateLink}));
	const details = [rounded, meaning, hasUpdateLink, compareRecency(a, b)].join();
	const verdict = replacement ? reading().verdict : remember('verdicts', [a, b], details, () => reading().verdict);

	const {mergeTrust, isSuspect} = verdict;
	const disputes = verdict.hasDisputes ? reading().disputes.filter(dispute => !context.isBothTrue?.(dispute)) : [];
	const relation = relationOf(disputes, replacement, mergeTrust);
	const suspects = lazy(() =>
		disputes[0] ? disputedStatementsOf(a, disputes[0]) : (reading().suspects ?? bestEvidence(a, b, mergeTrust)),
	);
	const findEvidence = (): PairEvidence | undefined => {
		const found = suspects();
		return found && evidenceOf(found);
	};
	const isOfNotesAlone = disputes.length === 0 && !replacement;
	return {
		notes: [a, b],
		relation,
		similarity,
		overlap: overlapOf(a, b),
		mergeTrust,
		areSiblings: verdict.areSiblings,
		isSuspect,
		disputes,
		suspects,
		evidence: () => (isOfNotesAlone ? remember('evidence', [a, b], details, findEvidence) : findEvidence()),
		score: scoreOf(a, b, weightOf({relation, mergeTrust, isSuspect}), context),
	};
}

/** Whether `relate` could call two notes duplicates. Most long notes that share their words fail at a few claims, and need no full reading. */
export function mayRelateAsDuplicates(a: Note, b: Note, context: PairContext): boolean {
	if (areUnrelatedDocuments(a, b, context.similarity, context.meaning)) return false;
	const similarities = {similarity: roundSimilarity(context), meaning: context.meaning, overlap: overlapOf(a, b)};
	if (!mayBeDuplicates(a, b, similarities)) return false;
	const hasTrust = (): boolean => mergeTrustOf(a, b, matchingOf(a, b), similarities) !== undefined;
	return (
		(isShort(a) && isShort(b)) ||
		remember('mergeable', [a, b], `${similarities.similarity},${context.meaning}`, hasTrust)
	);
}

/** Any edit to a KB moves every similarity a little. Rules go by whole hundredths, so that their verdicts can be kept. */
function roundSimilarity({similarity, meaning}: PairContext): number {
	return meaning === undefined ? Math.floor(similarity * 100) / 100 : similarity;
}

/** What the claims of two notes say. Its verdict is plain data. */
type Reading = {
	readonly disputes: readonly Dispute[];
	readonly suspects?: Suspects;
	readonly verdict: Pick<Pair, 'mergeTrust' | 'areSiblings' | 'isSuspect'> & {readonly hasDisputes: boolean};
};

function readPair(a: Note, b: Note, context: Omit<PairContext, 'areLinked' | 'isBothTrue'>): Reading {
	const matching = matchingOf(a, b);
	const siblings = areSiblings(a, b, matching);
	const {hasAny, disputes, suspects, areBothTrue} = findDisagreements(a, b, siblings ? undefined : matching, context);
	const mayMerge = !hasAny && !siblings && !context.replacement && !context.hasUpdateLink;
	const similarities = {...context, overlap: overlapOf(a, b)};
	const ceiling = mayMerge ? mergeCeilingOf(a, b, similarities) : undefined;
	const trust = ceiling && mergeTrustOf(a, b, matching, similarities);
	const verdict = {
		mergeTrust: ceiling && trust && lowestTrust(trust, ceiling),
		areSiblings: siblings || areBothTrue,
		isSuspect: siblings ? mayExcludeEachOther(a, b, matching) && !haveSeparateScopes(a, b) : suspects !== undefined,
		hasDisputes: disputes.length > 0,
	};
	return {verdict, disputes, suspects};
}

/** The two sentences to quote where rules suspect none. */
function bestEvidence(a: Note, b: Note, mergeTrust: Trust | undefined): Suspects | undefined {
	const hint = hintOf(a, b);
	if (hint && hint.strength >= staleness.minStrengthToQuote && !mergeTrust) return hint.sentences;
	return closestClaims(matchingOf(a, b)) ?? hint?.sentences ?? headlinesOf(a, b);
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
function closestClaims(matching: Matching): [Statement, Statement] | undefined {
	const prose = matching.between((a, b) => isAssertion(a) && isAssertion(b));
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
function scoreOf(a: Note, b: Note, verdictWeight: number, {similarity, meaning = 0, areLinked}: PairContext): number {
	const signs = a.entry && b.entry ? signsOfEntries(a, b) : signsOfNotes(a, b, areLinked);
	const likeness = Math.max(similarity, meaning * ranking.meaningScale, ranking.minSimilarity);
	const sum = ranking.logSimilarityWeight * Math.log(likeness) + signs + verdictWeight + ranking.bias;
	return 1 / (1 + Math.exp(-sum));
}

function signsOfNotes(a: Note, b: Note, areLinked = false): number {
	const weights = ranking.signWeights;
	return (
		weights.staleness * remember('hints', [a, b], '', () => hintOf(a, b)?.strength ?? 0) +
		weights.nameLikeness * nameLikeness(a, b) +
		(announcesChange(a) || announcesChange(b) ? weights.announcedChange : 0) +
		(areLinked ? weights.link : 0) +
		(a.fields.type === b.fields.type ? weights.sameType : 0)
	);
}

function signsOfEntries(a: Note, b: Note): number {
	const weights = ranking.entryWeights;
	const shared = countCommon(wordIdsOf(a), wordIdsOf(b));
	return weights.logSharedTerms * Math.log(Math.max(1, shared)) + (areTwoFacts(a, b) ? weights.twoFacts : 0);
}

function weightOf({relation, mergeTrust, isSuspect}: PairVerdict): number {
	if (mergeTrust) return ranking.mergeWeights[mergeTrust];
	return relation !== 'related' || isSuspect ? ranking.conflictWeight : 0;
}
