import {countTokenIds} from '../../language/tokens.ts';
import type {Note} from '../../note/note.ts';
import {countBelow} from '../../support/collections.ts';
import {neighbourSearch} from '../thresholds.ts';
import {profileOf} from './profile.ts';
import {allocateMatrix, countCells, rowLength, type SparseMatrix, transpose} from './sparse-matrix.ts';
import type {Profile} from './term-tally.ts';

/** A note's place in the list that was searched, and its TF-IDF cosine with the note in question. */
export type Neighbour = {readonly index: number; readonly similarity: number};

/**
 * An inverted index of TF-IDF vectors. A search walks a note's rarest terms until its share of the work is spent,
 * then scores the best candidates exactly, so the cost grows with the KB and not with its square.
 */
export class NeighbourIndex {
	/** A row for each note: the weight of each of its terms, scaled to unit length. */
	readonly #vectors: SparseMatrix;
	/** A row for each term: its weight in each note that has it. */
	readonly #postings: SparseMatrix;
	readonly #visitsPerNote: number;
	/** Room for one search, all zero between searches. Making it anew would take longer than the search. */
	readonly #sumByNote: Float64Array;
	readonly #weightByTerm: Float64Array;

	constructor(notes: readonly Note[]) {
		this.#vectors = tabulateTerms(notes.map(profileOf));
		const noteCounts = countCells(this.#vectors.columns, countTokenIds());
		const noteCount = notes.length + neighbourSearch.unseenNotes;
		const rarities = new Float64Array(noteCounts).map(count => Math.log(noteCount / (count + 1)));
		for (const row of notes.keys()) weighRow(this.#vectors, row, rarities);
		this.#postings = transpose(this.#vectors, noteCounts);
		this.#sumByNote = new Float64Array(notes.length);
		this.#weightByTerm = new Float64Array(noteCounts.length);
		const {totalVisits, sizeExponent, minVisitsPerNote} = neighbourSearch;
		this.#visitsPerNote = Math.max(minVisitsPerNote, Math.floor(totalVisits / notes.length ** sizeExponent));
	}

	/** The `count` notes most like the one at `index`, best first. */
	nearest(index: number, count: number, minSimilarity = 0): Neighbour[] {
		return this.#score(index, this.#findCandidates(index, count + neighbourSearch.extraCandidates))
			.filter(({similarity}) => similarity >= minSimilarity)
			.sort((a, b) => b.similarity - a.similarity || a.index - b.index)
			.slice(0, count);
	}

	similarity(first: number, second: number): number {
		return this.#score(first, [second])[0]?.similarity ?? 0;
	}

	#score(index: number, others: readonly number[]): Neighbour[] {
		const {starts, columns: terms, values: weights} = this.#vectors;
		const own = this.#weightByTerm;
		const from = starts[index] ?? 0;
		const to = starts[index + 1] ?? 0;
		for (let cell = from; cell < to; cell++) own[terms[cell] ?? 0] = weights[cell] ?? 0;
		const scored = others.map(other => ({index: other, similarity: dotProduct(this.#vectors, other, own)}));
		for (let cell = from; cell < to; cell++) own[terms[cell] ?? 0] = 0;
		return scored;
	}

	/** The other notes that share a note's rarest terms, by the part of the cosine that those terms give. */
	#findCandidates(index: number, count: number): number[] {
		const sums = this.#sumByNote;
		const found: number[] = [];
		let visits = this.#visitsPerNote;
		for (const own of this.#rarestFirst(index)) {
			visits -= this.#visitHolders(index, own, visits, found);
			if (visits < neighbourSearch.minVisitsPerTerm) break;
		}

		const best = firstInOrder(
			found,
			count,
			(a, b) => (sums[b] ?? 0) - (sums[a] ?? 0) || Math.abs(a - index) - Math.abs(b - index),
		);
		sums[index] = 0;
		for (const other of found) sums[other] = 0;
		return best;
	}

	/** The cells of a note's vector, by how few notes have their term. */
	#rarestFirst(index: number): Float64Array {
		const {starts, columns} = this.#vectors;
		const from = starts[index] ?? 0;
		const length = rowLength(this.#vectors, index);
		// A count and a place make one number, which sorts natively.
		const keys = new Float64Array(length);
		for (let place = 0; place < length; place++)
			keys[place] = rowLength(this.#postings, columns[from + place] ?? 0) * length + place;
		keys.sort();
		for (let place = 0; place < length; place++) keys[place] = from + ((keys[place] ?? 0) % length);
		return keys;
	}

	/** Adds one cell of a note's vector to the sums of the notes that have its term, and says how many it reached. */
	#visitHolders(index: number, own: number, maxCount: number, found: number[]): number {
		const {starts, columns: holders, values: weights} = this.#postings;
		const sums = this.#sumByNote;
		const term = this.#vectors.columns[own] ?? 0;
		const weight = this.#vectors.values[own] ?? 0;
		let from = starts[term] ?? 0;
		let to = starts[term + 1] ?? 0;
		if (to - from > maxCount) {
			// Where too many notes have a term, those next in path order still chain thousands of copies together.
			from += Math.max(0, countBelow(holders.subarray(from, to), index) - Math.floor(maxCount / 2));
			to = Math.min(to, from + maxCount);
		}
		for (let cell = from; cell < to; cell++) {
			const other = holders[cell] ?? 0;
			if (sums[other] === 0 && other !== index) found.push(other);
			sums[other] = (sums[other] ?? 0) + weight * (weights[cell] ?? 0);
		}
		return to - from;
	}
}

/** A row for each note, with how often it has each of its terms. */
function tabulateTerms(profiles: readonly Profile[]): SparseMatrix {
	const matrix = allocateMatrix(profiles.map(({terms}) => terms.length));
	for (const [row, {terms, counts}] of profiles.entries()) {
		matrix.columns.set(terms, matrix.starts[row]);
		matrix.values.set(counts, matrix.starts[row]);
	}
	return matrix;
}

/** Turns a row's counts into weights, scaled to unit length. */
function weighRow({starts, columns, values}: SparseMatrix, row: number, rarities: Float64Array): void {
	const from = starts[row] ?? 0;
	const to = starts[row + 1] ?? 0;
	let squares = 0;
	for (let cell = from; cell < to; cell++) {
		const weight = (1 + Math.log(values[cell] ?? 1)) * (rarities[columns[cell] ?? 0] ?? 0);
		values[cell] = weight;
		squares += weight * weight;
	}
	const length = Math.sqrt(squares);
	for (let cell = from; cell < to; cell++) values[cell] = (values[cell] ?? 0) / length;
}

function dotProduct({starts, columns, values}: SparseMatrix, row: number, vector: Float64Array): number {
	const end = starts[row + 1] ?? 0;
	let sum = 0;
	for (let cell = starts[row] ?? 0; cell < end; cell++) sum += (values[cell] ?? 0) * (vector[columns[cell] ?? 0] ?? 0);
	return sum;
}

/** What sorting and keeping the first few would give, at the cost of about one comparison for each value. */
function firstInOrder(values: readonly number[], count: number, compare: (a: number, b: number) => number): number[] {
	const first: number[] = [];
	for (const value of values) {
		let place = first.length;
		for (; place > 0 && compare(value, first[place - 1] ?? value) < 0; place--)
			if (place < count) first[place] = first[place - 1] ?? value;
		if (place < count) first[place] = value;
	}
	return first;
}
