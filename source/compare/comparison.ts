import {setImmediate} from 'node:timers/promises';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {compareText} from '../support/collections.ts';
import {lazy, memoize} from '../support/memoize.ts';
import {type Candidate, createCandidateFinder} from './candidates.ts';
import {isShort} from './conflicts/certainty.ts';
import {mayDispute} from './conflicts/disagreements.ts';
import {dropSeriesDisputes} from './conflicts/series.ts';
import {type Embedder, meaningText, mutualNearest} from './neighbours/by-meaning.ts';
import type {Pair} from './pair.ts';
import {maxScoreOf, mayRelateAsDuplicates, relate} from './relate.ts';
import {pairing} from './thresholds.ts';

/**
 * How the notes of one draft relate. Each list starts with the pair that most needs attention. Reading two notes claim
 * by claim is the costliest work of a pass, so a list reads only the pairs that could be in it.
 */
export type Comparison = {
	/** The pairs that have a dispute. */
	readonly conflicts: readonly Pair[];
	/** The notes in an unresolved conflict. */
	readonly disputed: ReadonlySet<Note>;
	readonly duplicates: () => Promise<readonly Pair[]>;
	/** Every compared pair. */
	readonly pairs: () => Promise<readonly Pair[]>;
	/** The most promising of them, read no further than the caller goes. Pairs with a note that it no longer wants may be left out. */
	readonly eachPair: (isWanted: (note: Note) => boolean) => AsyncIterable<Pair> | Iterable<Pair>;
};

export type Comparer = (draft: Draft) => Promise<Comparison>;

type Reader = (candidates: readonly Candidate[]) => Promise<Pair[]>;

/** Compares each note with its neighbours by words and, given an embedder, by meaning. The same notes are compared once. */
export function createComparer(embed?: Embedder): Comparer {
	let last: {draft: Draft; comparison: Promise<Comparison>} | undefined;
	return memoize((draft: Draft) => {
		if (!last || !haveSameNotes(last.draft, draft)) last = {draft, comparison: compareNotes(draft, embed)};
		return last.comparison;
	});
}

function haveSameNotes(a: Draft, b: Draft): boolean {
	return a.kb === b.kb && a.notes.length === b.notes.length && a.notes.every((note, index) => note === b.notes[index]);
}

async function compareNotes(draft: Draft, embed: Embedder | undefined): Promise<Comparison> {
	const byMeaning = embed ? mutualNearest(await embed(draft.notes.map(meaningText))) : [];
	const findCandidates = createCandidateFinder(draft, byMeaning);
	const candidates = lazy(() => findCandidates(() => true));
	const known = new Map<Candidate, Pair>();
	const read: Reader = async some => {
		const pairs: Pair[] = [];
		for (const candidate of some) {
			const pair = known.get(candidate) ?? relate(candidate.a, candidate.b, candidate.context);
			known.set(candidate, pair);
			if (pairs.push(pair) % pairing.pairsBetweenPauses === 0) await setImmediate();
		}
		return pairs;
	};

	// Whether a dispute stands depends on all the others, so these are read together and before any other list.
	const contested = findCandidates(isShort).filter(({a, b, context}) => mayDispute(a, b, context));
	const settled = dropSeriesDisputes(await read(contested));
	for (const [place, pair] of settled.entries()) known.set(contested[place] as Candidate, pair);
	const conflicts = settled.filter(({disputes}) => disputes.length > 0).sort(mostUrgentFirst);

	return {
		conflicts,
		disputed: new Set(conflicts.flatMap(({notes}) => notes)),
		duplicates: lazy(async () => {
			const alike: Candidate[] = [];
			for (const [place, candidate] of candidates().entries()) {
				if (mayRelateAsDuplicates(candidate.a, candidate.b, candidate.context)) alike.push(candidate);
				if (place % pairing.pairsBetweenPauses === 0) await setImmediate();
			}
			return (await read(alike)).filter(({relation}) => relation === 'duplicate').sort(mostUrgentFirst);
		}),
		pairs: lazy(async () => (await read(candidates())).sort(mostUrgentFirst)),
		eachPair: isWanted => readInOrder(candidates(), some => read(some.filter(({a, b}) => isWanted(a) && isWanted(b)))),
	};
}

/** Reads the most promising candidates first, and gives out a pair once no unread one could score as high. */
async function* readInOrder(candidates: readonly Candidate[], read: Reader): AsyncGenerator<Pair> {
	const unread = candidates
		.map(candidate => ({candidate, maxScore: maxScoreOf(candidate.a, candidate.b, candidate.context)}))
		.sort((x, y) => y.maxScore - x.maxScore)
		.slice(0, pairing.maxPairsToSearch);
	let waiting: Pair[] = [];
	for (let done = 0; unread.length > 0; ) {
		const batch = unread.splice(0, Math.ceil(1 + done * pairing.batchGrowth));
		done += batch.length;
		waiting = waiting.concat(await read(batch.map(({candidate}) => candidate))).sort(mostUrgentFirst);
		const bar = unread[0]?.maxScore ?? -1;
		yield* waiting.filter(({score}) => score > bar);
		waiting = waiting.filter(({score}) => score <= bar);
	}
}

function mostUrgentFirst(x: Pair, y: Pair): number {
	return (
		y.score - x.score || compareText(x.notes[0].path, y.notes[0].path) || compareText(x.notes[1].path, y.notes[1].path)
	);
}
