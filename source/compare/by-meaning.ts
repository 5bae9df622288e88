import type {Note} from '../note/note.ts';

/** Turns texts into vectors of length 1, in the same order. */
export type Embedder = (texts: readonly string[]) => Promise<readonly Float32Array[]>;

/** Two places in a list of notes, and the cosine between them. */
export type MeaningPair = {readonly first: number; readonly second: number; readonly meaning: number};

/** The text that stands for a note's meaning. The model reads only the first few hundred words. */
export function meaningText(note: Note): string {
	return `${note.fields.description ?? note.title}\n${note.body.trim().slice(0, 1500)}`;
}

export function cosine(a: Float32Array, b: Float32Array): number {
	let sum = 0;
	for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
	return sum;
}

/** The pairs of notes in which each is the other's nearest. Cosines vary between KBs, but ranks carry over. */
export function mutualNearest(vectors: readonly Float32Array[]): MeaningPair[] {
	const nearest = vectors.map(() => ({index: -1, meaning: -1}));
	for (const [first, vector] of vectors.entries()) {
		for (let second = first + 1; second < vectors.length; second++) {
			const meaning = cosine(vector, vectors[second] ?? vector);
			if (meaning > (nearest[first]?.meaning ?? 1)) nearest[first] = {index: second, meaning};
			if (meaning > (nearest[second]?.meaning ?? 1)) nearest[second] = {index: first, meaning};
		}
	}
	return nearest.flatMap(({index, meaning}, first) =>
		index > first && nearest[index]?.index === first ? [{first, second: index, meaning}] : [],
	);
}
