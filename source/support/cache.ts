import fs from 'node:fs';
import path from 'node:path';
import {writePrivateFile} from './files.ts';
import {digest, sha256} from './hash.ts';
import {kbCacheFolder} from './user-folders.ts';

/** Raise it with any change to the file's format, or to the shape of an entry whose scope does not name the build. */
const version = '1';

const maxEntries = 100_000;
const maxBytes = 64 * 1024 * 1024;

/** A map in the KB's cache folder. It starts empty if its file is damaged, or is of another version or `scope`. */
export class Cache<Value> {
	readonly #file: string;
	readonly #scope: string;
	readonly #entries: Map<string, Value>;
	#isChanged = false;

	constructor(root: string, name: string, scope = '') {
		this.#file = path.join(kbCacheFolder(root), name);
		this.#scope = scope;
		this.#entries = new Map(this.#read());
	}

	get(key: string): Value | undefined {
		return this.#entries.get(key);
	}

	set(key: string, value: Value): void {
		this.#isChanged ||= this.#entries.get(key) !== value;
		this.#entries.set(key, value);
	}

	keepOnly(isWanted: (key: string, value: Value) => boolean): void {
		for (const [key, value] of this.#entries) {
			if (isWanted(key, value)) continue;
			this.#entries.delete(key);
			this.#isChanged = true;
		}
	}

	/** Of two runs that save at once the later wins, whole. */
	save(): void {
		if (!this.#isChanged) return;
		try {
			const whole = Buffer.from(JSON.stringify([...this.#entries].slice(-maxEntries)));
			const json = whole.length > maxBytes ? Buffer.from('[]') : whole;
			writePrivateFile(this.#file, Buffer.concat([Buffer.from(`${this.#sealOf(json)}\n`), json]));
		} catch {
			// A cache that cannot be written costs only time.
		}
	}

	#read(): [string, Value][] {
		try {
			const bytes = fs.readFileSync(this.#file);
			const end = bytes.indexOf('\n');
			const json = bytes.subarray(end + 1);
			if (bytes.toString('utf8', 0, end) === this.#sealOf(json)) return JSON.parse(json.toString());
			// What another build has left must not stay unseen.
			this.#isChanged = true;
			return [];
		} catch {
			return [];
		}
	}

	#sealOf(json: Uint8Array): string {
		return digest(version, this.#scope, sha256(json));
	}
}
