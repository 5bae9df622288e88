import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {Tokenizer} from '@huggingface/tokenizers';
import {type ModelFile, model} from './model.ts';

// With a static import, a runtime that throws as it loads ends Node 20 even though the error is caught.
const {default: runtime} = await import('onnxruntime-node');

export type Encoder = {
	/**
	 * Turns one text into a vector of length 1. There are no batches: the model quantises its activations over a whole
	 * batch, so a note's vector would depend on the notes beside it.
	 */
	readonly encode: (text: string) => Promise<Float32Array>;
	/** Whether the text is mostly in words that the model has learnt. Any other text still gets a vector, an arbitrary one. */
	readonly understands: (text: string) => boolean;
};

/** Far more than the model reads, and little enough to tokenise at once. */
const maxCharacters = 4000;

export async function loadEncoder(folder: string): Promise<Encoder> {
	const readJson = ({name}: ModelFile): object => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
	const tokenizer = new Tokenizer(readJson(model.files.tokenizer), readJson(model.files.tokenizerConfig));
	// Left to itself the runtime starts a thread for each core of the host, even in a container that may use two.
	const session = await runtime.InferenceSession.create(path.join(folder, model.files.weights.name), {
		intraOpNumThreads: Math.min(4, Math.ceil(os.availableParallelism() / 2)),
	});

	const encode = async (text: string): Promise<Float32Array> => {
		const ids = truncate(tokenizer.encode(text.slice(0, maxCharacters)).ids);
		const tensorOf = (numbers: readonly number[]) =>
			new runtime.Tensor('int64', BigInt64Array.from(numbers, BigInt), [1, numbers.length]);
		const output = await session.run({
			input_ids: tensorOf(ids),
			attention_mask: tensorOf(ids.map(() => 1)),
			token_type_ids: tensorOf(ids.map(() => 0)),
		});
		return meanDirection(output.last_hidden_state.data);
	};
	// The tokenizer spells an unknown word out of many small pieces.
	const understands = (text: string): boolean => {
		const words = text.slice(0, maxCharacters).match(/\p{L}+/gu) ?? [];
		const known = words.filter(word => /^\p{Script=Latin}+$/u.test(word) && tokenizer.tokenize(word).length <= 2);
		return known.length > words.length / 2;
	};
	return {encode, understands};
}

/** The last id closes the text, and stays. */
function truncate(ids: readonly number[]): readonly number[] {
	return ids.length <= model.maxTokens ? ids : [...ids.slice(0, model.maxTokens - 1), ...ids.slice(-1)];
}

function meanDirection(tokenVectors: Float32Array): Float32Array {
	const sum = new Float32Array(model.dimensions);
	for (let i = 0; i < tokenVectors.length; i++) {
		const dimension = i % model.dimensions;
		sum[dimension] = (sum[dimension] ?? 0) + (tokenVectors[i] ?? 0);
	}
	const length = Math.hypot(...sum) || 1;
	return sum.map(value => value / length);
}
