import {setImmediate} from 'node:timers/promises';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {compareText} from '../support/collections.ts';
import {lazy, memoize} from '../support/memoize.ts';
import {dropSeriesDisputes} from './conflicts/series.ts';
import {findReplacements, hasUpdateLink, type Replacement} from './conflicts/supersession.ts';
import {isPairDismissed} from './decided.ts';
import {type Embedder, type MeaningPair, meaningText, mutualNearest} from './neighbours/by-meaning.ts';
import {NeighbourIndex} from './neighbours/neighbour-index.ts';
import {type Dispute, disputeKey, type Pair} from './pair.ts';
import {relate} from './relate.ts';
import {pairing} from './thresholds.ts';

/** How the notes of one draft relate. */
export type Comparison = {
	/** Every compared pair, the one that most needs attention first. */
	readonly pairs: readonly Pair[];
	/** The notes in an unresolved conflict. */
	readonly disputed: ReadonlySet<Note>;
};

export type Comparer = (draft: Draft) => Promise<Comparison>;

type Candidate = {first: number; second: number; similarity: number; meaning?: number; replacement?: Replacement};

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
	const related: Pair[] = [];
	for (const [index, candidate] of findCandidates(draft, byMeaning).entries()) {
		if (index % pairing.pairsBetweenPauses === 0) await setImmediate();
		const pair = relateCandidate(draft, candidate);
		if (pair) related.push(pair);
	}
	const pairs = dropSeriesDisputes(related);
	pairs.sort((x, y) => y.score - x.score || compareText(x.notes[0].path, y.notes[0].path));
	return {pairs, disputed: new Set(pairs.flatMap(pair => (pair.disputes.length > 0 ? pair.notes : [])))};
}

/** The lists are united rather than blended: each finds pairs that the other misses. */
function findCandidates(draft: Draft, byMeaning: readonly MeaningPair[]): Candidate[] {
	const {notes} = draft;
	const index = new NeighbourIndex(notes);
	const candidates = new Map<number, Candidate>();
	const add = (x: number, y: number, similarity?: number): Candidate => {
		const [first, second] = x < y ? [x, y] : [y, x];
		const key = first * notes.length + second;
		const candidate = candidates.get(key) ?? {first, second, similarity: similarity ?? index.similarity(first, second)};
		candidates.set(key, candidate);
		return candidate;
	};

	const {neighbours, minSimilarity} = notes.length <= pairing.maxNotesOfSmallKb ? pairing.smallKb : pairing.largeKb;
	for (const place of notes.keys()) {
		for (const {index: other, similarity} of index.nearest(place, neighbours)) {
			if (similarity >= minSimilarity) add(place, other, similarity);
		}
	}
	for (const {first, second, meaning} of byMeaning) add(first, second).meaning = meaning;
	const places = lazy(() => new Map(notes.map((note, place) => [note, place])));
	for (const replacement of findReplacements(draft)) {
		add(places().get(replacement.stale) ?? 0, places().get(replacement.current) ?? 0).replacement = replacement;
	}
	return [...candidates.values()];
}

function relateCandidate(draft: Draft, {first, second, similarity, meaning, replacement}: Candidate): Pair | undefined {
	const a = draft.notes[first];
	const b = draft.notes[second];
	const {decisions} = draft.kb;
	if (!a || !b || isPairDismissed([a, b], decisions)) return undefined;
	const linksTo = (from: Note, to: Note): boolean => linkedNotes(draft)(from).has(to);
	return relate(a, b, {
		similarity,
		meaning,
		replacement,
		areLinked: linksTo(a, b) || linksTo(b, a),
		hasUpdateLink: hasUpdateLink(draft, a, b),
		isDismissed: (dispute: Dispute) => decisions.has('dismissed', disputeKey(dispute)),
	});
}

const linkedNotes = memoize((draft: Draft) =>
	memoize((note: Note) => new Set(note.links.map(link => draft.resolver.noteAt(link, note.path)))),
);
