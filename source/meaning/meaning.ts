import path from 'node:path';
import {setImmediate} from 'node:timers/promises';
import type {Embedder} from '../compare/neighbours/by-meaning.ts';
import {unique} from '../support/collections.ts';
import {lazy} from '../support/memoize.ts';
import {kbCacheFolder} from '../support/user-folders.ts';
import type {Encoder} from './encoder.ts';
import {model} from './model.ts';
import type {Progress} from './progress.ts';
import {VectorCache} from './vector-cache.ts';

/** The model, at work on one KB. */
export type Meaning = {
	/** For the KB's own text: each text is computed once, and kept between runs. One that is not understood is near nothing. */
	readonly embed: Embedder;
	/** Nothing of a query is kept. One that the model does not understand has no vector. */
	readonly embedQuery: (query: string) => Promise<Float32Array | undefined>;
};

/** An interrupted first run over a large KB loses no more than this many vectors. */
const vectorsPerSave = 2000;

/** When every vector is cached, the model is never loaded. */
export function createMeaning(root: string, load: () => Promise<Encoder>, onProgress?: Progress): Meaning {
	const encoderOf = lazy(load);
	const cacheOf = lazy(() => new VectorCache(path.join(kbCacheFolder(root), 'vectors.bin')));
	const vectorOf = async (text: string): Promise<Float32Array | undefined> => {
		const {encode, understands} = await encoderOf();
		return understands(text) ? encode(text) : undefined;
	};
	const embed: Embedder = async texts => {
		const cache = cacheOf();
		const missing = unique(texts.filter(text => !cache.get(text)));
		for (const [index, text] of missing.entries()) {
			cache.set(text, (await vectorOf(text)) ?? new Float32Array(model.dimensions));
			const done = index + 1;
			if (done === missing.length || done % vectorsPerSave === 0) cache.save();
			onProgress?.(done, missing.length);
			// The runtime never yields by itself, and a signal must be heard and a lock kept fresh.
			await setImmediate();
		}
		return texts.flatMap(text => cache.get(text) ?? []);
	};
	return {embed, embedQuery: vectorOf};
}
