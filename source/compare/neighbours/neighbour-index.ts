import {vocabularySize} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {countBelow} from '../../support/collections.ts';
import {type Profile, profileOf} from './profile.ts';

/** A note's place in the list that was searched, and its TF-IDF cosine with the note in question. */
export type Neighbour = {readonly index: number; readonly similarity: number};

/** The work for a whole KB. Up to about a thousand notes it is enough to score every pair exactly. */
const totalVisits = 4_000_000;
const minVisitsPerNote = 120;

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
	readonly #visitsPerNote: number;
	/** These two are all zeros between searches. */
	readonly #scores: Float32Array;
	readonly #query: Float32Array;

	constructor(notes: readonly Note[]) {
		const profiles = notes.map(profileOf);
		const size = vocabularySize();
		const starts = new Int32Array(size + 1);
		for (const {terms} of profiles)
			for (let i = 0; i < terms.length; i++) starts[int(terms, i) + 1] = int(starts, int(terms, i) + 1) + 1;
		this.#rarity = new Float32Array(size);
		for (let term = 0; term < size; term++) {
			this.#rarity[term] = Math.log((profiles.length + unseenNotes) / (int(starts, term + 1) + 1));
			starts[term + 1] = int(starts, term + 1) + int(starts, term);
		}
		this.#profiles = profiles;
		this.#starts = starts;
		this.#norms = new Float32Array(profiles.length);
		this.#holders = new Int32Array(int(starts, size));
		this.#weights = new Float32Array(int(starts, size));
		this.#visitsPerNote = Math.max(minVisitsPerNote, Math.floor(totalVisits / profiles.length ** 1.15));
		this.#scores = new Float32Array(profiles.length);
		this.#query = new Float32Array(size);

		const filled = starts.slice();
		for (const [index, profile] of profiles.entries()) this.#add(index, profile, filled);
	}

	/** The `count` notes most like the one at `index`, best first. */
	nearest(index: number, count: number): Neighbour[] {
		const touched = this.#gather(index);
		const candidates = this.#best(index, touched, count + 4);
		for (const other of touched) this.#scores[other] = 0;
		return this.#score(index, candidates)
			.sort((a, b) => b.similarity - a.similarity || a.index - b.index)
			.slice(0, count);
	}

	similarity(first: number, second: number): number {
		return this.#score(first, [second])[0]?.similarity ?? 0;
	}

	#add(index: number, profile: Profile, filled: Int32Array): void {
		const {terms} = profile;
		let squares = 0;
		for (let i = 0; i < terms.length; i++) squares += this.#weightIn(profile, i) ** 2;
		const norm = Math.sqrt(squares) || 1;
		this.#norms[index] = norm;
		for (let i = 0; i < terms.length; i++) {
			const place = int(filled, int(terms, i));
			filled[int(terms, i)] = place + 1;
			this.#holders[place] = index;
			this.#weights[place] = this.#weightIn(profile, i) / norm;
		}
	}

	#weightIn({terms, frequencies}: Profile, place: number): number {
		return float(frequencies, place) * float(this.#rarity, int(terms, place));
	}

	/** Adds up rough scores, and gives the notes that have one. */
	#gather(index: number): number[] {
		const profile = this.#profiles[index] ?? emptyProfile;
		const scores = this.#scores;
		const touched: number[] = [];
		let visits = this.#visitsPerNote;

		for (const i of this.#rarestFirst(profile)) {
			const weight = this.#weightIn(profile, i);
			let from = int(this.#starts, int(profile.terms, i));
			let to = int(this.#starts, int(profile.terms, i) + 1);
			if (to - from > visits) {
				// Too many notes have this term. Those next in path order still chain thousands of copies together.
				from = Math.max(from, from + countBelow(this.#holders.subarray(from, to), index) - (visits >> 1));
				to = Math.min(to, from + visits);
			}
			for (let place = from; place < to; place++) {
				const other = int(this.#holders, place);
				if (scores[other] === 0) touched.push(other);
				scores[other] = float(scores, other) + weight * float(this.#weights, place);
			}
			visits -= to - from;
			if (visits <= 2) break;
		}
		return touched;
	}

	/** The notes with the highest rough scores. Of two equals, the nearer in path order. */
	#best(index: number, touched: readonly number[], count: number): number[] {
		const scores = this.#scores;
		const outranks = (other: number, rival: number): boolean =>
			float(scores, other) > float(scores, rival) ||
			(scores[other] === scores[rival] && Math.abs(other - index) < Math.abs(rival - index));
		const best: number[] = [];
		for (const other of touched) {
			if (other === index) continue;
			let place = best.length;
			for (; place > 0 && outranks(other, best[place - 1] ?? 0); place--)
				if (place < count) best[place] = best[place - 1] ?? 0;
			if (place < count) best[place] = other;
		}
		return best;
	}

	/** The places in `terms` that a search can reach. The first term that is too common for its whole budget ends it. */
	#rarestFirst({terms}: Profile): number[] {
		// One number for each, because sorting objects would take longer than the search.
		const ranks: number[] = [];
		let last = Number.POSITIVE_INFINITY;
		for (let i = 0; i < terms.length; i++) {
			const holders = int(this.#starts, int(terms, i) + 1) - int(this.#starts, int(terms, i));
			const rank = holders * terms.length + i;
			if (holders <= this.#visitsPerNote) ranks.push(rank);
			else last = Math.min(last, rank);
		}
		ranks.sort((a, b) => a - b);
		if (Number.isFinite(last)) ranks.push(last);
		return ranks.map(rank => rank % terms.length);
	}

	#score(index: number, others: readonly number[]): Neighbour[] {
		const profile = this.#profiles[index] ?? emptyProfile;
		const {terms} = profile;
		const query = this.#query;
		for (let i = 0; i < terms.length; i++)
			query[int(terms, i)] = this.#weightIn(profile, i) * float(this.#rarity, int(terms, i));
		const scored = others.map(other => {
			const product = dotProduct(query, this.#profiles[other] ?? emptyProfile);
			return {index: other, similarity: product / (float(this.#norms, index) * float(this.#norms, other))};
		});
		for (let i = 0; i < terms.length; i++) query[int(terms, i)] = 0;
		return scored;
	}
}

const emptyProfile: Profile = {terms: new Int32Array(), frequencies: new Float32Array()};

function dotProduct(query: Float32Array, {terms, frequencies}: Profile): number {
	let product = 0;
	for (let i = 0; i < terms.length; i++) product += float(query, int(terms, i)) * float(frequencies, i);
	return product;
}

// One reader for each kind of array, since a reader of both is several times slower.
function int(numbers: Int32Array, index: number): number {
	return numbers[index] ?? 0;
}

function float(numbers: Float32Array, index: number): number {
	return numbers[index] ?? 0;
}
