import type {Note} from '../note/note.ts';
import {maxBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {type Matching, matchClaims} from './claims/match-claims.ts';
import {areApart} from './conflicts/certainty.ts';
import {findObjections} from './conflicts/objections.ts';
import {areSiblings, mayExcludeEachOther} from './conflicts/siblings.ts';
import type {Replacement} from './conflicts/supersession.ts';
import {announcesChange, findSuspicion, nameLikeness} from './conflicts/suspicion.ts';
import {type Measures, mergeTrustOf} from './duplicates/merge-trust.ts';
import {countCommon, wordIdsOf} from './neighbours/profile.ts';
import {type Dispute, isSupersession, type Pair, type Relation, sentencesOf} from './pair.ts';
import {headlineOf, isAssertion, type Statement} from './statements.ts';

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
	const {similarity, meaning, replacement} = circumstances;
	const {overlap, matching, suspicion} = readingOf(a)(b);

	const siblings = areSiblings(a, b, matching);
	const objections = findObjections(a, b, siblings ? undefined : matching, circumstances);
	const disputes = objections.disputes.filter(dispute => !circumstances.isDismissed?.(dispute));
	const mayMerge = !objections.exist && !siblings && !replacement && !circumstances.isAcknowledged;
	const mergeTrust = mayMerge ? mergeTrustOf(a, b, matching, {similarity, overlap, meaning}) : undefined;

	const [first] = disputes;
	const isSuperseded = first ? disputes.some(isSupersession) : replacement !== undefined;
	const relation: Relation = isSuperseded ? 'superseded' : first ? 'conflict' : mergeTrust ? 'duplicate' : 'related';
	const telling = suspicion && suspicion.strength >= 0.25 && !mergeTrust ? suspicion.sentences : undefined;
	const suspects = first
		? sentencesOf(a, first)
		: (objections.suspects ?? telling ?? closestClaims(matching) ?? suspicion?.sentences ?? headlinesOf(a, b));
	const isSuspect = siblings
		? mayExcludeEachOther(a, b, matching) && !areApart(a, b)
		: objections.suspects !== undefined;
	return {
		notes: [a, b],
		relation,
		similarity,
		overlap,
		mergeTrust,
		areSiblings: siblings || objections.areBothTrue,
		isSuspect,
		disputes,
		suspects,
		score: scoreOf(a, b, {relation, mergeTrust, isSuspect}, suspicion?.strength ?? 0, circumstances),
	};
}

/** The costly part depends on the two notes alone. Drafts share their notes, so after an answer only the changed ones are read again. */
const readingOf = memoize((a: Note) =>
	memoize((b: Note) => {
		const wordsA = wordIdsOf(a);
		const wordsB = wordIdsOf(b);
		return {
			overlap: countCommon(wordsA, wordsB) / Math.max(1, Math.min(wordsA.length, wordsB.length)),
			matching: matchClaims(a, b),
			suspicion: findSuspicion(a, b),
		};
	}),
);

/** The matching sentences that differ most tellingly, else those most alike. */
function closestClaims({matches}: Matching): [Statement, Statement] | undefined {
	const prose = matches.filter(({a, b}) => isAssertion(a) && isAssertion(b));
	const best = maxBy(prose, ({shared, closeness, contrast}) => Math.min(shared, 8) * closeness * (contrast ? 1.5 : 1));
	return best && [best.a, best.b];
}

function headlinesOf(a: Note, b: Note): [Statement, Statement] | undefined {
	const first = headlineOf(a);
	const second = headlineOf(b);
	return first && second && [first, second];
}

/** A logistic sum of signs. Similarity counts by its logarithm, so the order holds in KBs whose notes are all alike or all apart. */
function scoreOf(
	a: Note,
	b: Note,
	pair: Pick<Pair, 'relation' | 'mergeTrust' | 'isSuspect'>,
	suspicion: number,
	circumstances: Circumstances,
): number {
	const {similarity, meaning = 0, areLinked} = circumstances;
	const verdict = pair.mergeTrust
		? {safe: 2, likely: 1, optional: 0}[pair.mergeTrust]
		: pair.relation === 'related' && !pair.isSuspect
			? 0
			: 2;
	const signs =
		4 * suspicion +
		2.5 * nameLikeness(a, b) +
		(announcesChange(a) || announcesChange(b) ? 0.8 : 0) +
		(areLinked ? 0.7 : 0) +
		(a.fields.type === b.fields.type ? 0.5 : 0);
	return 1 / (1 + Math.exp(-(2.5 * Math.log(Math.max(similarity, meaning / 2, 0.01)) + signs + verdict - 1)));
}
