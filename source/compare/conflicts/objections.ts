import {haveSamePaths} from '../../note/fields.ts';
import type {Note} from '../../note/note.ts';
import type {Matching} from '../claims/match-claims.ts';
import {type Dispute, sentencesOf} from '../pair.ts';
import {compareRecency} from '../recency.ts';
import type {Circumstances} from '../relate.ts';
import type {Statement} from '../statements.ts';
import {areApart, isCertain, isShort} from './certainty.ts';
import {disputesOver, findContradictions} from './disputes.ts';
import {findFinishedWork} from './finished-work.ts';
import {findGivenUp} from './given-up.ts';
import {isLogEntry} from './records.ts';
import {haveDifferentSubjects} from './subjects.ts';
import {declaredDispute, isSuperseded} from './supersession.ts';

/** What speaks against two notes agreeing. */
type Objections = {
	/** Anything does, however weakly. Such notes are never merged. */
	readonly exist: boolean;
	/** What rules are sure enough of to raise. */
	readonly disputes: readonly Dispute[];
	/** The sentence of each note that rules merely suspect. */
	readonly suspects?: readonly [Statement, Statement];
	/** They differ because they speak of different days, files or subjects. */
	readonly areBothTrue: boolean;
};

/** Below this, a ticket that two notes both mention is beside the point of each. */
const minSimilarityOfWork = 0.15;

/** Sorts what two notes disagree on into conflicts, suspicions, and differences that leave both true. */
export function findObjections(
	a: Note,
	b: Note,
	matching: Matching | undefined,
	circumstances: Circumstances,
): Objections {
	const {similarity, replacement, isAcknowledged} = circumstances;
	const orders = isAcknowledged ? [] : ordersInTime(a, b);
	const contradictions = matching ? findContradictions(a, b, matching, similarity) : [];
	const givenUp = orders.flatMap(([earlier, later]) => findGivenUp(earlier, later)).slice(0, 1);
	const [finished] = similarity < minSimilarityOfWork ? [] : orders.flatMap(order => finishedWorkIn(a, ...order));
	const exist = contradictions.length > 0 || givenUp.length > 0 || finished !== undefined;
	if ((!exist && !replacement) || isSuperseded(a) || isSuperseded(b)) return {exist, disputes: [], areBothTrue: false};

	const isApart = areApart(a, b);
	const rivals = isApart ? [] : contradictions.filter(match => !haveDifferentSubjects(a, b, match));
	const inferred =
		isApart || !isShort(a) || !isShort(b)
			? []
			: [
					...disputesOver(
						a,
						b,
						rivals.filter(match => isCertain(a, b, match)),
					),
					...givenUp.filter(({sides: [stale]}) => !isLogEntry(stale.note, stale.statement)),
				];
	const declared = replacement && !isAcknowledged ? declaredDispute(replacement) : undefined;
	// Where only a part is replaced, the sentences that disagree say which.
	const disputes = declared && (declared.kind === 'replaced' || inferred.length === 0) ? [declared] : inferred;
	if (disputes.length > 0) return {exist, disputes, areBothTrue: false};

	const [doubted] = [...disputesOver(a, b, rivals), ...(haveSamePaths(a.fields, b.fields) ? givenUp : [])];
	const suspects = finished ?? (doubted && sentencesOf(a, doubted));
	return {exist, disputes, suspects, areBothTrue: exist && !suspects};
}

/** The earlier note and then the later. Where nothing tells, it may be either way. */
function ordersInTime(a: Note, b: Note): [earlier: Note, later: Note][] {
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
