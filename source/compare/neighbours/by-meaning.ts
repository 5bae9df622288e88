import type {Note} from '../../note/note.ts';
import {neighbourSearch} from '../thresholds.ts';

/** Turns texts into vectors of length 1, in the same order. */
export type Embedder = (texts: readonly string[]) => Promise<readonly Float32Array[]>;

/** Two places in a list of notes, and the cosine between them. */
export type MeaningPair = {readonly first: number; readonly second: number; readonly meaning: number};

/** The text that stands for a note's meaning. */
export function meaningText(note: Note): string {
	return `${note.fields.description ?? note.title}\n${note.body.trim().slice(0, neighbourSearch.embeddedLength)}`;
}

export function cosine(a: Float32Array, b: Float32Array): number {
	let sum = 0;
	for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
	return sum;
}

/** The pairs of notes in which each is among the other's nearest. Cosines vary between KBs, but ranks carry over. */
export function mutualNearest(vectors: readonly Float32Array[]): MeaningPair[] {
	const nearest = vectors.map((): {index: number; meaning: number}[] => []);
	const offer = (to: number, index: number, meaning: number): void => {
		const best = nearest[to] ?? [];
		if (meaning <= (best[neighbourSearch.nearestByMeaning - 1]?.meaning ?? -1)) return;
		nearest[to] = [...best, {index, meaning}]
			.sort((a, b) => b.meaning - a.meaning)
			.slice(0, neighbourSearch.nearestByMeaning);
	};
	for (const [first, vector] of vectors.entries()) {
		for (let second = first + 1; second < vectors.length; second++) {
			const meaning = cosine(vector, vectors[second] ?? vector);
			offer(first, second, meaning);
			offer(second, first, meaning);
		}
	}
	return nearest.flatMap((best, first) =>
		best.flatMap(({index: second, meaning}) =>
			second > first && nearest[second]?.some(({index}) => index === first) ? [{first, second, meaning}] : [],
		),
	);
}
