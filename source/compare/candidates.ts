import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {lazy, memoize} from '../support/memoize.ts';
import {findReplacements, hasUpdateLink, type Replacement} from './conflicts/supersession.ts';
import {isPairDismissed} from './decided.ts';
import {findFormulas, standApart} from './entries.ts';
import type {MeaningPair} from './neighbours/by-meaning.ts';
import {NeighbourIndex} from './neighbours/neighbour-index.ts';
import {type Dispute, disputeKey} from './pair.ts';
import type {PairContext} from './relate.ts';
import {pairing} from './thresholds.ts';

/** Two notes that are worth comparing, in path order. */
export type Candidate = {readonly a: Note; readonly b: Note; readonly context: PairContext};

type Found = {first: number; second: number; similarity: number; meaning?: number; replacement?: Replacement};

/** The pairs that are near by words or by meaning, or of which one replaces the other, without those that the owner has dismissed. */
export function findCandidates(draft: Draft, byMeaning: readonly MeaningPair[]): Candidate[] {
	const {decisions} = draft.kb;
	const isDismissed = (dispute: Dispute): boolean => decisions.has('dismissed', disputeKey(dispute));
	const linkedFrom = memoize((note: Note) => new Set(note.links.map(link => draft.resolver.noteAt(link, note.path))));
	const formulas = findFormulas(draft.notes);
	return findPairs(draft, byMeaning).flatMap(({first, second, similarity, meaning, replacement}) => {
		const a = draft.notes[first];
		const b = draft.notes[second];
		if (!a || !b || isPairDismissed([a, b], decisions)) return [];
		if ((formulas.has(a) || formulas.has(b)) && standApart(a, b)) return [];
		const areLinked = linkedFrom(a).has(b) || linkedFrom(b).has(a);
		const hasUpdate = areLinked && hasUpdateLink(draft, a, b);
		return {a, b, context: {similarity, meaning, replacement, areLinked, hasUpdateLink: hasUpdate, isDismissed}};
	});
}

/** The lists are united rather than blended: each finds pairs that the other misses. */
function findPairs(draft: Draft, byMeaning: readonly MeaningPair[]): Found[] {
	const {notes} = draft;
	const index = new NeighbourIndex(notes);
	const found = new Map<number, Found>();
	const add = (x: number, y: number, similarity?: number): Found => {
		const first = Math.min(x, y);
		const second = Math.max(x, y);
		const key = first * notes.length + second;
		const pair = found.get(key) ?? {first, second, similarity: similarity ?? index.similarity(first, second)};
		found.set(key, pair);
		return pair;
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
	return [...found.values()];
}
