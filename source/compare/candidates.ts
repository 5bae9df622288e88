import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {lazy, memoizeWeakly} from '../support/memoize.ts';
import {findReplacements, hasUpdateLink} from './conflicts/supersession.ts';
import {isPairDismissed} from './decided.ts';
import {findFormulas, standApart} from './entries.ts';
import type {MeaningPair} from './neighbours/by-meaning.ts';
import {type Neighbour, NeighbourIndex} from './neighbours/neighbour-index.ts';
import {type Dispute, disputeKey} from './pair.ts';
import {areInTwoRecords, mayBothHold} from './records.ts';
import type {PairContext} from './relate.ts';
import {pairing} from './thresholds.ts';

/** Two notes that are worth comparing, in path order. */
export type Candidate = {readonly a: Note; readonly b: Note; readonly context: PairContext};

/** Gives the candidates among the notes that pass a test. Pairs that are near by meaning, or of which one replaces the other, always count. */
type CandidateFinder = (isSought: (note: Note) => boolean) => Candidate[];

/** What is known of a pair apart from its words. */
type Signs = Pick<PairContext, 'meaning' | 'replacement'>;

/** Searches each note's neighbours once, and only when asked, since conflicts need those of few. A pair that the owner has dismissed is left out. */
export function createCandidateFinder(draft: Draft, byMeaning: readonly MeaningPair[]): CandidateFinder {
	const {notes} = draft;
	let kept: NeighbourIndex | undefined;
	const index = (): NeighbourIndex => {
		kept ??= new NeighbourIndex(notes);
		return kept;
	};
	const {neighbours, minSimilarity} = notes.length <= pairing.maxNotesOfSmallKb ? pairing.smallKb : pairing.largeKb;
	const neighboursByPlace: Neighbour[][] = [];
	const keyOf = (x: number, y: number): number => Math.min(x, y) * notes.length + Math.max(x, y);
	const signsByKey = findSigns(draft, byMeaning, keyOf);
	const makeCandidate = candidateMaker(draft);
	const known = new Map<number, Candidate | undefined>();

	const candidateAt = (key: number, similarity?: number): Candidate | undefined => {
		if (!known.has(key)) {
			const [first, second] = [Math.floor(key / notes.length), key % notes.length];
			const context = {similarity: similarity ?? index().similarity(first, second), ...signsByKey.get(key)};
			known.set(key, makeCandidate(notes[first] as Note, notes[second] as Note, context));
		}
		return known.get(key);
	};
	return isSought => {
		const areSought = notes.map(isSought);
		const found = new Set<Candidate | undefined>();
		for (const place of notes.keys()) {
			if (!areSought[place]) continue;
			neighboursByPlace[place] ??= index().nearest(place, neighbours, minSimilarity);
			for (const {index: other, similarity} of neighboursByPlace[place])
				if (areSought[other]) found.add(candidateAt(keyOf(place, other), similarity));
		}
		// The lists are united rather than blended: each finds pairs that the other misses.
		for (const key of signsByKey.keys()) found.add(candidateAt(key));
		// It is the largest thing in a comparison, and has nothing more to tell.
		if (areSought.every(Boolean)) kept = undefined;
		return [...found].filter(candidate => candidate !== undefined);
	};
}

function findSigns(
	draft: Draft,
	byMeaning: readonly MeaningPair[],
	keyOf: (x: number, y: number) => number,
): Map<number, Signs> {
	const signs = new Map<number, Signs>(byMeaning.map(({first, second, meaning}) => [keyOf(first, second), {meaning}]));
	const places = lazy(() => new Map(draft.notes.map((note, place) => [note, place])));
	for (const replacement of findReplacements(draft)) {
		const key = keyOf(places().get(replacement.stale) ?? 0, places().get(replacement.current) ?? 0);
		signs.set(key, {...signs.get(key), replacement});
	}
	return signs;
}

function candidateMaker(draft: Draft): (a: Note, b: Note, context: PairContext) => Candidate | undefined {
	const {decisions} = draft.kb;
	const isDismissed = (dispute: Dispute): boolean => decisions.has('dismissed', disputeKey(dispute));
	const linkedFrom = memoizeWeakly(
		(note: Note) => new Set(note.links.map(link => draft.resolver.noteAt(link, note.path))),
	);
	const formulas = findFormulas(draft.notes);
	return (a, b, {similarity, meaning, replacement}) => {
		if (isPairDismissed([a, b], decisions)) return undefined;
		if ((formulas.has(a) || formulas.has(b)) && standApart(a, b)) return undefined;
		const areLinked = linkedFrom(a).has(b) || linkedFrom(b).has(a);
		const hasUpdate = areLinked && hasUpdateLink(draft, a, b);
		const entryFile = a.entry && a.file === b.file ? draft.entryFileOf(a.path) : undefined;
		const isBothTrue = entryFile
			? (dispute: Dispute) => isDismissed(dispute) || areInTwoRecords(entryFile, a, b, mayBothHold)
			: isDismissed;
		return {a, b, context: {similarity, meaning, replacement, areLinked, hasUpdateLink: hasUpdate, isBothTrue}};
	};
}
