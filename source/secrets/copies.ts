import querystring from 'node:querystring';
import type {Match} from './match.ts';
import {looksRandom} from './randomness.ts';

/** Values are looked up by their first characters. Six of five bits each make a hash that is a small integer. */
const windowLength = 6;

/** The part of a hash that a window's last three characters make. */
const endingMask = 0x7fff;

/** From this length a value is not part of another word by chance. */
const minEmbeddedLength = 12;

/** Finds the copies of secrets in one walk over a text, however many secrets there are. */
export class SecretValues {
	readonly #kinds = new Map<string, string>();
	readonly #lengthsByHash = new Map<number, Set<number>>();
	/** Spares most windows the slower map. */
	#endings?: Uint8Array;

	/** A weak value is left out: where "postgres" stands again, it is a word. */
	add(value: string, kind: string): void {
		if (this.#kinds.has(value) || !isDistinctive(value)) return;
		// A password in a URL is percent-encoded.
		for (const form of [value, querystring.unescape(value), querystring.escape(Buffer.from(value).toString())]) {
			if (form.length < windowLength) continue;
			let hash = 0;
			for (let index = 0; index < windowLength; index++) hash = rollHash(hash, form.charCodeAt(index));
			this.#kinds.set(form, kind);
			this.#endings ??= new Uint8Array(endingMask + 1);
			this.#endings[hash & endingMask] = 1;
			this.#lengthsByHash.set(hash, (this.#lengthsByHash.get(hash) ?? new Set<number>()).add(form.length));
		}
	}

	findCopies(text: string): Match[] {
		const copies: Match[] = [];
		const endings = this.#endings;
		if (!endings) return copies;
		let hash = 0;
		for (let index = 0; index < text.length; index++) {
			hash = rollHash(hash, text.charCodeAt(index));
			const lengths = endings[hash & endingMask] === 1 && this.#lengthsByHash.get(hash);
			if (!lengths) continue;
			const from = index + 1 - windowLength;
			for (const length of lengths) {
				const to = from + length;
				const kind = from >= 0 && to <= text.length ? this.#kinds.get(text.slice(from, to)) : undefined;
				if (kind && (length >= minEmbeddedLength || isWholeWord(text, from, to))) copies.push({from, to, kind});
			}
		}
		return copies;
	}
}

function rollHash(hash: number, code: number): number {
	return ((hash << 5) ^ (code & 31)) & 0x3fff_ffff;
}

function isWholeWord(text: string, from: number, to: number): boolean {
	return !/[a-z\d]/i.test(text.charAt(from - 1) + text.charAt(to));
}

/** Letters with digits or symbols, a phrase of four words or more, or a long number that is no row of keys. */
function isDistinctive(value: string): boolean {
	if (value.length < windowLength) return false;
	if (/^\d+$/.test(value)) return value.length >= 8 && !'01234567890'.includes(value) && new Set(value).size > 3;
	return /[\d!@#$%^&+*?]/.test(value) || looksRandom(value) || value.split(/[ _.-]|(?=[A-Z][a-z])/).length >= 4;
}
