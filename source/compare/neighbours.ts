import type {Profile} from './profile.ts';
import {vocabularySize} from './tokens.ts';

/** A note's place in the list that was searched, and its TF-IDF cosine with the note in question. */
export type Neighbour = {readonly index: number; readonly similarity: number};

/** The work for a whole KB. Up to about a thousand notes it is enough to score every pair exactly. */
const totalVisits = 4_000_000;
const leastVisitsPerNote = 120;

/** In a KB of five notes every shared word looks common. Counting some notes that share nothing evens that out. */
const unseenNotes = 20;

/**
 * An inverted index of TF-IDF vectors. A search walks a note's rarest terms until its share of the work is spent,
 * then scores the best candidates exactly, so the cost grows with the KB and not with its square.
 */
export class NeighbourIndex {
	readonly #profiles: readonly Profile[];
	readonly #rarity: Float32Array;
	readonly #norms: Float32Array;
	/** The notes with term `t`, and its weight in each, stand from `starts[t]` to `starts[t + 1]`. */
	readonly #starts: Int32Array;
	readonly #holders: Int32Array;
	readonly #weights: Float32Array;
	readonly #scores: Float32Array;
	readonly #query: Float32Array;

	constructor(profiles: readonly Profile[]) {
		const size = vocabularySize();
		const starts = new Int32Array(size + 1);
		for (const {terms} of profiles) for (const term of terms) starts[term + 1] = at(starts, term + 1) + 1;
		this.#rarity = new Float32Array(size);
		for (let term = 0; term < size; term++) {
			this.#rarity[term] = Math.log((profiles.length + unseenNotes) / (at(starts, term + 1) + 1));
			starts[term + 1] = at(starts, term + 1) + at(starts, term);
		}
		this.#profiles = profiles;
		this.#starts = starts;
		this.#norms = new Float32Array(profiles.length);
		this.#holders = new Int32Array(at(starts, size));
		this.#weights = new Float32Array(at(starts, size));
		this.#scores = new Float32Array(profiles.length);
		this.#query = new Float32Array(size);

		const filled = starts.slice();
		for (const [index, profile] of profiles.entries()) this.#add(index, profile, filled);
	}

	/** The `count` notes most like the one at `index`, best first. */
	nearest(index: number, count: number): Neighbour[] {
		const candidates = this.#gather(index, count + 4);
		return this.#score(index, candidates)
			.sort((a, b) => b.similarity - a.similarity || a.index - b.index)
			.slice(0, count);
	}

	similarity(first: number, second: number): number {
		return this.#score(first, [second])[0]?.similarity ?? 0;
	}

	#add(index: number, {terms, frequencies}: Profile, filled: Int32Array): void {
		let squares = 0;
		for (let i = 0; i < terms.length; i++) squares += (at(frequencies, i) * at(this.#rarity, at(terms, i))) ** 2;
		const norm = Math.sqrt(squares) || 1;
		this.#norms[index] = norm;
		for (let i = 0; i < terms.length; i++) {
			const term = at(terms, i);
			const place = at(filled, term);
			filled[term] = place + 1;
			this.#holders[place] = index;
			this.#weights[place] = (at(frequencies, i) * at(this.#rarity, term)) / norm;
		}
	}

	#gather(index: number, count: number): number[] {
		const profile = this.#profiles[index];
		if (!profile) return [];
		const [starts, holders, weights, scores] = [this.#starts, this.#holders, this.#weights, this.#scores];
		const touched: number[] = [];
		let visits = Math.max(leastVisitsPerNote, Math.floor(totalVisits / this.#profiles.length ** 1.15));

		for (const i of this.#rarestFirst(profile)) {
			const term = at(profile.terms, i);
			const weight = at(profile.frequencies, i) * at(this.#rarity, term);
			let from = at(starts, term);
			let to = at(starts, term + 1);
			if (to - from > visits) {
				// Too many notes have this term. Those next in path order still chain thousands of copies together.
				from = Math.max(from, placeOf(holders, from, to, index) - (visits >> 1));
				to = Math.min(to, from + visits);
			}
			for (let place = from; place < to; place++) {
				const other = at(holders, place);
				if (scores[other] === 0) touched.push(other);
				scores[other] = at(scores, other) + weight * at(weights, place);
			}
			visits -= to - from;
			if (visits <= 2) break;
		}

		const best: number[] = [];
		for (const other of touched) {
			if (other === index) continue;
			const outranks = (rival: number): boolean =>
				at(scores, other) > at(scores, rival) ||
				(scores[other] === scores[rival] && Math.abs(other - index) < Math.abs(rival - index));
			let place = best.length;
			while (place > 0 && outranks(best[place - 1] ?? 0)) place--;
			if (place < count) best.splice(place, 0, other);
			if (best.length > count) best.pop();
		}
		for (const other of touched) scores[other] = 0;
		return best;
	}

	/** Places in `terms`, sorted through one number each because a typed sort needs no comparator. */
	#rarestFirst({terms}: Profile): Float64Array {
		const order = new Float64Array(terms.length);
		for (let i = 0; i < terms.length; i++) {
			order[i] = (at(this.#starts, at(terms, i) + 1) - at(this.#starts, at(terms, i))) * terms.length + i;
		}
		order.sort();
		for (let i = 0; i < terms.length; i++) order[i] = at(order, i) % terms.length;
		return order;
	}

	#score(index: number, others: readonly number[]): Neighbour[] {
		const {terms, frequencies} = this.#profiles[index] ?? emptyProfile;
		const query = this.#query;
		for (let i = 0; i < terms.length; i++)
			query[at(terms, i)] = at(frequencies, i) * at(this.#rarity, at(terms, i)) ** 2;
		const scored = others.map(other => {
			const theirs = this.#profiles[other] ?? emptyProfile;
			let product = 0;
			for (let i = 0; i < theirs.terms.length; i++)
				product += at(query, at(theirs.terms, i)) * at(theirs.frequencies, i);
			return {index: other, similarity: product / (at(this.#norms, index) * at(this.#norms, other))};
		});
		for (const term of terms) query[term] = 0;
		return scored;
	}
}

const emptyProfile = {terms: new Int32Array(), frequencies: new Float32Array()};

function at(numbers: Int32Array | Float32Array | Float64Array, index: number): number {
	return numbers[index] ?? 0;
}

function placeOf(sorted: Int32Array, from: number, to: number, value: number): number {
	let [low, high] = [from, to];
	while (low < high) {
		const middle = (low + high) >> 1;
		if (at(sorted, middle) < value) low = middle + 1;
		else high = middle;
	}
	return low;
}
