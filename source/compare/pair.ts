import {claimsKey} from '../kb/decision-keys.ts';
import {type Evidence, quote} from '../kb/finding.ts';
import type {Trust} from '../kb/layouts.ts';
import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';
import type {contradictions} from './contrasts/contrast.ts';
import type {Statement} from './statements.ts';

export type Relation = 'duplicate' | 'conflict' | 'superseded' | 'related';

/** One note's part in a dispute. `words` are the ones at issue. */
export type Side = {readonly note: Note; readonly statement: Statement; readonly words: readonly string[]};

/** Two claims that cannot both be true now. In a supersession, the first side is the stale one; `amended` replaces it only in part. */
export type Dispute = {
	readonly kind: (typeof contradictions)[number] | 'replaced' | 'amended' | 'retired';
	readonly sides: readonly [Side, Side];
};

/** How two neighbouring notes relate. */
export type Pair = {
	readonly notes: readonly [Note, Note];
	readonly relation: Relation;
	/** From 0 to 1: how much the pair needs attention. */
	readonly score: number;
	readonly similarity: number;
	/** The share of the smaller note's significant words that the other has too. */
	readonly overlap: number;
	/** How far a merge can be trusted, for a duplicate. */
	readonly mergeTrust?: Trust;
	/** They are written from one template for different things, such as staging and production. */
	readonly areSiblings: boolean;
	/** Their claims may exclude each other, but rules cannot tell. */
	readonly isSuspect: boolean;
	readonly disputes: readonly Dispute[];
	/** The sentence of each note that makes the pair suspect, in the order of `notes`. */
	readonly suspects: () => Suspects | undefined;
	/** What most callers need of the suspects, which is known from an earlier run without parsing the notes. */
	readonly evidence: () => PairEvidence | undefined;
};

export type Suspects = readonly [Statement, Statement];

/** Where two suspects stand, and the key under which the owner may have said that both are true. */
export type PairEvidence = {readonly ranges: readonly [Range, Range]; readonly key: string};

export function evidenceOf([{claim: first}, {claim: second}]: Suspects): PairEvidence {
	const rangeOf = ({from, to}: Range): Range => ({from, to});
	return {ranges: [rangeOf(first), rangeOf(second)], key: claimsKey([first, second])};
}

export function quoteSuspects({notes, evidence}: Pair): Evidence[] {
	const ranges = evidence()?.ranges;
	return ranges ? [quote(notes[0], ranges[0]), quote(notes[1], ranges[1])] : [];
}

export function isSupersession({kind}: Dispute): boolean {
	return kind === 'replaced' || kind === 'amended' || kind === 'retired';
}

/** Names "both are true" for two claims. It lapses when either changes. */
export function disputeKey({sides}: Dispute): string {
	return claimsKey(sides.map(({statement}) => statement.claim));
}

/** A dispute's two sentences, that of the given note first. */
export function disputedStatementsOf(note: Note, {sides: [first, second]}: Dispute): [Statement, Statement] {
	return first.note === note ? [first.statement, second.statement] : [second.statement, first.statement];
}
