import fs from 'node:fs';
import {writePrivateFile} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import {model} from './model.ts';

/** The format's version and the model. A file that starts in any other way is ignored, and then replaced. */
const header = Buffer.from(`dream vectors 1 ${model.revision}`.padEnd(63).concat('\n'));
const keyBytes = 16;
const recordBytes = keyBytes + model.dimensions * Float32Array.BYTES_PER_ELEMENT;
const minSpare = 2000;

/**
 * Vectors by the hash of their text, in memory and in one file: the header, then for each text sixteen hexadecimal
 * digits and its floats. It is only a cache, so a file that cannot be read or written costs time and nothing else.
 */
export class VectorCache {
	readonly #file: string;
	readonly #stored: Map<string, Float32Array>;
	readonly #used = new Map<string, Float32Array>();

	constructor(file: string) {
		this.#file = file;
		this.#stored = readVectors(file);
	}

	get(text: string): Float32Array | undefined {
		const key = digest(text);
		const vector = this.#used.get(key) ?? this.#stored.get(key);
		if (vector) this.#used.set(key, vector);
		return vector;
	}

	set(text: string, vector: Float32Array): void {
		this.#used.set(digest(text), vector);
	}

	/** Keeps what this run used, and enough of the rest for another command. The longest unused go first. */
	save(): void {
		const spare = [...this.#stored].filter(([key]) => !this.#used.has(key));
		const kept = [...this.#used, ...spare.slice(0, Math.max(minSpare, 2 * this.#used.size))];
		const records = kept.flatMap(([key, {buffer, byteOffset, byteLength}]) => [
			Buffer.from(key, 'latin1'),
			new Uint8Array(buffer, byteOffset, byteLength),
		]);
		try {
			writePrivateFile(this.#file, Buffer.concat([header, ...records]));
		} catch {
			// The next run computes them again.
		}
	}
}

function readVectors(file: string): Map<string, Float32Array> {
	const vectors = new Map<string, Float32Array>();
	let bytes: Buffer;
	try {
		bytes = fs.readFileSync(file);
	} catch {
		return vectors;
	}
	if (!header.equals(bytes.subarray(0, header.length))) return vectors;
	for (let from = header.length; from + recordBytes <= bytes.length; from += recordBytes) {
		const floats = new Uint8Array(bytes.subarray(from + keyBytes, from + recordBytes));
		vectors.set(bytes.toString('latin1', from, from + keyBytes), new Float32Array(floats.buffer));
	}
	return vectors;
}
