import type {Note} from '../note/note.ts';
import {maxBy} from '../support/collections.ts';
import {areSiblings, findContradictions} from './disputes.ts';
import {type Measures, mergeTrustOf} from './likeness.ts';
import {type Matching, matchClaims} from './match-claims.ts';
import {type Dispute, isSupersession, type Pair, type Relation} from './pair.ts';
import {intersect, profileOf} from './profile.ts';
import {compareRecency} from './recency.ts';
import {isAssertion, type Statement} from './statements.ts';
import {declaredDispute, finishedWork, type Replacement, retiredThings} from './supersession.ts';

/** What the rest of the KB knows about two notes. */
export type Circumstances = Omit<Measures, 'overlap'> & {
	readonly replacement?: Replacement;
	readonly areLinked?: boolean;
	/** One note already points to the other in place of a retired passage. */
	readonly isAcknowledged?: boolean;
	readonly isDismissed?: (dispute: Dispute) => boolean;
};

/** Gives two notes their one relation. Conflict is tested first, because similar is not the same. */
export function relate(a: Note, b: Note, circumstances: Circumstances): Pair {
	const {similarity, replacement} = circumstances;
	const [wordsA, wordsB] = [profileOf(a).words, profileOf(b).words];
	const sharedWords = intersect(wordsA, wordsB);
	const overlap = sharedWords.length / Math.max(1, Math.min(wordsA.length, wordsB.length));
	const matching = matchClaims(a, b, new Set(sharedWords));

	const siblings = areSiblings(a, b, matching);
	const found = [...(siblings ? [] : findContradictions(a, b, matching)), ...supersessions(a, b, circumstances)];
	const disputes = found.filter(dispute => !circumstances.isDismissed?.(dispute));
	const mayMerge = found.length === 0 && !siblings && !replacement && !circumstances.isAcknowledged;
	const mergeTrust = mayMerge ? mergeTrustOf(a, b, matching, {...circumstances, overlap}) : undefined;

	const [first] = disputes;
	const isSuperseded = first ? disputes.some(isSupersession) : replacement !== undefined;
	const relation: Relation = isSuperseded ? 'superseded' : first ? 'conflict' : mergeTrust ? 'duplicate' : 'related';
	const suspects = first ? suspectsOf(a, first) : closestClaims(matching);
	return {
		notes: [a, b],
		relation,
		similarity,
		overlap,
		mergeTrust,
		areSiblings: siblings,
		disputes,
		suspects,
		score: scoreOf(relation, circumstances),
	};
}

function supersessions(a: Note, b: Note, {replacement, isAcknowledged, similarity}: Circumstances): Dispute[] {
	// A note whose own frontmatter names its successor is the prune stage's business.
	if (isAcknowledged || (replacement && replacement.stale.fields.supersededBy.length > 0)) return [];
	const recency = compareRecency(a, b);
	const orders = [...(recency <= 0 ? [[a, b] as const] : []), ...(recency >= 0 ? [[b, a] as const] : [])];
	const inferred = orders.flatMap(([earlier, later]) => [
		...(similarity >= 0.15 ? finishedWork(earlier, later) : []),
		...retiredThings(earlier, later),
	]);
	const declared = replacement && declaredDispute(replacement);
	return declared && inferred.length === 0
		? [declared]
		: inferred.filter(({sides}) => sides[0].note === inferred[0]?.sides[0].note);
}

function suspectsOf(a: Note, {sides: [first, second]}: Dispute): [Statement, Statement] {
	return first.note === a ? [first.statement, second.statement] : [second.statement, first.statement];
}

/** The matching sentences that differ most tellingly, else those most alike. */
function closestClaims({matches}: Matching): [Statement, Statement] | undefined {
	const prose = matches.filter(({a, b}) => isAssertion(a) && isAssertion(b));
	const best = maxBy(prose, ({shared, closeness, contrast}) => Math.min(shared, 8) * closeness * (contrast ? 1.5 : 1));
	return best && [best.a, best.b];
}

function scoreOf(relation: Relation, {similarity, meaning = 0, areLinked}: Circumstances): number {
	const doubt = (1 - Math.max(similarity, meaning * 0.5)) * (relation === 'related' ? 1 : 0.6) * (areLinked ? 0.95 : 1);
	return Math.min(1, Math.max(0, 1 - doubt));
}
