import type {Note} from '../../note/note.ts';
import {addTo, countEach, sumBy} from '../../support/collections.ts';
import {neighbourSearch} from '../thresholds.ts';
import {profileOf} from './profile.ts';

/** A note's place in the list that was searched, and its TF-IDF cosine with the note in question. */
export type Neighbour = {readonly index: number; readonly similarity: number};

/** The TF-IDF weight of each term of a note, scaled to unit length. */
type Vector = ReadonlyMap<number, number>;

/** A note that has a term, and the term's weight in it. */
type Posting = {readonly index: number; readonly weight: number};

/**
 * An inverted index of TF-IDF vectors. A search walks a note's rarest terms until its share of the work is spent,
 * then scores the best candidates exactly, so the cost grows with the KB and not with its square.
 */
export class NeighbourIndex {
	readonly #vectors: readonly Vector[];
	readonly #postings = new Map<number, Posting[]>();
	readonly #visitsPerNote: number;
	/** One number a note, all zero between searches. A map made for each search took most of its time. */
	readonly #sums: Float64Array;

	constructor(notes: readonly Note[]) {
		this.#vectors = weighTerms(notes);
		this.#sums = new Float64Array(notes.length);
		for (const [index, vector] of this.#vectors.entries())
			for (const [term, weight] of vector) addTo(this.#postings, term, {index, weight});
		const {totalVisits, sizeExponent, minVisitsPerNote} = neighbourSearch;
		this.#visitsPerNote = Math.max(minVisitsPerNote, Math.floor(totalVisits / notes.length ** sizeExponent));
	}

	/** The `count` notes most like the one at `index`, best first. */
	nearest(index: number, count: number): Neighbour[] {
		return this.#findCandidates(index, count + neighbourSearch.extraCandidates)
			.map(other => ({index: other, similarity: this.similarity(index, other)}))
			.sort((a, b) => b.similarity - a.similarity || a.index - b.index)
			.slice(0, count);
	}

	similarity(first: number, second: number): number {
		const vector = this.#vectors[first];
		let sum = 0;
		this.#vectors[second]?.forEach((weight, term) => {
			sum += weight * (vector?.get(term) ?? 0);
		});
		return sum;
	}

	/** The other notes that share a note's rarest terms, by the part of the cosine that those terms give. */
	#findCandidates(index: number, count: number): number[] {
		const rarestFirst = [...(this.#vectors[index] ?? [])]
			.map(([term, weight]) => ({weight, postings: this.#postings.get(term) ?? []}))
			.sort((a, b) => a.postings.length - b.postings.length);
		const sums = this.#sums;
		const found: number[] = [];
		let visits = this.#visitsPerNote;
		for (const {weight, postings} of rarestFirst) {
			const visited = postingsAround(index, postings, visits);
			for (const other of visited) {
				if (sums[other.index] === 0 && other.index !== index) found.push(other.index);
				sums[other.index] = (sums[other.index] ?? 0) + weight * other.weight;
			}
			visits -= visited.length;
			if (visits < neighbourSearch.minVisitsPerTerm || postings.length > this.#visitsPerNote) break;
		}

		const sumOf = (other: number): number => sums[other] ?? 0;
		const minSum = Float64Array.from(found, sumOf).sort().at(-count) ?? 0;
		const best = found
			.filter(other => sumOf(other) >= minSum)
			.sort((a, b) => sumOf(b) - sumOf(a) || Math.abs(a - index) - Math.abs(b - index));
		for (const other of [index, ...found]) sums[other] = 0;
		return best.slice(0, count);
	}
}

function weighTerms(notes: readonly Note[]): Vector[] {
	const profiles = notes.map(profileOf);
	const noteCounts = countEach(profiles.flatMap(profile => [...profile.keys()]));
	const rarityOf = (term: number): number =>
		Math.log((notes.length + neighbourSearch.unseenNotes) / ((noteCounts.get(term) ?? 0) + 1));
	return profiles.map(profile => {
		const weights = [...profile].map(([term, count]) => ({term, weight: (1 + Math.log(count)) * rarityOf(term)}));
		const length = Math.sqrt(sumBy(weights, ({weight}) => weight ** 2));
		return new Map(weights.map(({term, weight}) => [term, weight / length]));
	});
}

/** Where too many notes have a term, those next in path order still chain thousands of copies together. */
function postingsAround(index: number, postings: readonly Posting[], maxCount: number): readonly Posting[] {
	if (postings.length <= maxCount) return postings;
	const from = Math.max(0, postings.findIndex(posting => posting.index === index) - Math.floor(maxCount / 2));
	return postings.slice(from, from + maxCount);
}
