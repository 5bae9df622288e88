import {haveSamePaths} from '../../note/fields.ts';
import type {Note} from '../../note/note.ts';
import {remember} from '../../support/result-cache.ts';
import type {MatchedClaims, Matching} from '../claims/match-claims.ts';
import {type Dispute, disputedStatementsOf} from '../pair.ts';
import {compareRecency} from '../recency.ts';
import type {PairContext} from '../relate.ts';
import type {Statement} from '../statements.ts';
import {finishedWork} from '../thresholds.ts';
import {haveSeparateScopes, isCertain, isShort, mayBeCertain} from './certainty.ts';
import {findContradictions, toDisputes} from './contradictions.ts';
import {findFinishedWork} from './finished-work.ts';
import {isLogEntry} from './logs.ts';
import {findRetiredDependency} from './retirements.ts';
import {haveDifferentSubjects} from './subjects.ts';
import {declaredDispute, isSuperseded} from './supersession.ts';

/** Where two notes may disagree. */
type Disagreements = {
	/** There is some sign of it, however weak. Such notes are never merged. */
	readonly hasAny: boolean;
	/** What rules are sure enough of to raise. */
	readonly disputes: readonly Dispute[];
	/** The sentence of each note that rules merely suspect. */
	readonly suspects?: readonly [Statement, Statement];
	/** They differ because they speak of different days, files or subjects. */
	readonly areBothTrue: boolean;
};

/** Sorts what two notes disagree on into conflicts, suspicions, and differences that leave both true. */
export function findDisagreements(
	a: Note,
	b: Note,
	matching: Matching | undefined,
	context: PairContext,
): Disagreements {
	const {similarity, replacement, hasUpdateLink} = context;
	const orders = hasUpdateLink ? [] : possibleOrders(a, b);
	const contradictions = matching ? findContradictions(a, b, matching, similarity) : [];
	const retired = orders.flatMap(([earlier, later]) => findRetiredDependency(earlier, later)).slice(0, 1);
	const [finished] =
		similarity < finishedWork.minSimilarity ? [] : orders.flatMap(order => finishedWorkIn(a, ...order));
	const hasAny = contradictions.length > 0 || retired.length > 0 || finished !== undefined;
	if ((!hasAny && !replacement) || isSuperseded(a) || isSuperseded(b))
		return {hasAny, disputes: [], areBothTrue: false};

	const isApart = haveSeparateScopes(a, b);
	const rivals = isApart ? [] : contradictions.filter(match => !haveDifferentSubjects(a, b, match));
	const inferred = mayInferDispute(a, b) ? selectCertain(a, b, rivals, retired) : [];
	const declared = replacement && !hasUpdateLink ? declaredDispute(replacement) : undefined;
	// Where only a part is replaced, the sentences that disagree say which.
	const disputes = declared && (declared.kind === 'replaced' || inferred.length === 0) ? [declared] : inferred;
	if (disputes.length > 0) return {hasAny, disputes, areBothTrue: false};

	const [suspected] = [...toDisputes(a, b, rivals), ...(haveSamePaths(a.fields, b.fields) ? retired : [])];
	const suspects = finished ?? (suspected && disputedStatementsOf(a, suspected));
	return {hasAny, disputes, suspects, areBothTrue: hasAny && !suspects};
}

/** Whether `findDisagreements` could raise a dispute, told without matching any claims. */
export function mayDispute(a: Note, b: Note, {replacement}: PairContext): boolean {
	return (
		replacement !== undefined ||
		(isShort(a) && isShort(b) && remember('contested', [a, b], '', () => mayInferDispute(a, b)))
	);
}

function mayInferDispute(a: Note, b: Note): boolean {
	if (!isShort(a) || !isShort(b)) return false;
	const hasGrounds = mayBeCertain(a, b) || findRetiredDependency(a, b).length + findRetiredDependency(b, a).length > 0;
	return hasGrounds && !haveSeparateScopes(a, b);
}

function selectCertain(a: Note, b: Note, matches: readonly MatchedClaims[], retired: readonly Dispute[]): Dispute[] {
	const certain = matches.filter(match => isCertain(a, b, match));
	return [
		...toDisputes(a, b, certain),
		...retired.filter(({sides: [stale]}) => !isLogEntry(stale.note, stale.statement)),
	];
}

/** The earlier note and then the later. Where nothing tells, it may be either way. */
function possibleOrders(a: Note, b: Note): [earlier: Note, later: Note][] {
	const recency = compareRecency(a, b);
	const [forward, backward]: [[Note, Note], [Note, Note]] = [
		[a, b],
		[b, a],
	];
	return recency === 0 ? [forward, backward] : [recency < 0 ? forward : backward];
}

function finishedWorkIn(first: Note, earlier: Note, later: Note): [Statement, Statement][] {
	return findFinishedWork(earlier, later).map(([open, done]) => (earlier === first ? [open, done] : [done, open]));
}
