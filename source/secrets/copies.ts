import querystring from 'node:querystring';
import {unique} from '../support/collections.ts';
import type {Match} from './match.ts';
import {looksRandom} from './randomness.ts';

/** Values are looked up by this many first characters. */
const windowLength = 6;

/** From this length a value is not part of another word by chance. */
const minEmbeddedLength = 12;

/** Finds the copies of secrets in one walk over a text, however many secrets there are. */
export class SecretValues {
	readonly #kinds = new Map<string, string>();
	readonly #lengthsByOpening = new Map<string, Set<number>>();
	#openingPattern?: RegExp;

	/** A weak value is left out: where "postgres" stands again, it is a word. */
	add(value: string, kind: string): void {
		if (this.#kinds.has(value) || !isDistinctive(value)) return;
		for (const form of formsOf(value)) {
			if (form.length < windowLength) continue;
			const opening = form.slice(0, windowLength);
			this.#kinds.set(form, kind);
			this.#lengthsByOpening.set(opening, (this.#lengthsByOpening.get(opening) ?? new Set<number>()).add(form.length));
			this.#openingPattern = undefined;
		}
	}

	findCopies(text: string): Match[] {
		const copies: Match[] = [];
		if (this.#kinds.size === 0) return copies;
		this.#openingPattern ??= patternOf([...this.#lengthsByOpening.keys()]);
		const pattern = this.#openingPattern;
		while (pattern.test(text)) {
			const from = pattern.lastIndex - windowLength;
			for (const length of this.#lengthsByOpening.get(text.slice(from, pattern.lastIndex)) ?? []) {
				const to = from + length;
				const kind = to <= text.length ? this.#kinds.get(text.slice(from, to)) : undefined;
				if (kind && (length >= minEmbeddedLength || isWholeWord(text, from, to))) copies.push({from, to, kind});
			}
			pattern.lastIndex = from + 1;
		}
		return copies;
	}
}

/** A value as it is written in a URL, between quotes of YAML or JSON, in markdown, and with its accents apart. */
function formsOf(value: string): string[] {
	return [
		value,
		querystring.unescape(value),
		querystring.escape(Buffer.from(value).toString()),
		value.replace(/["\\]/g, '\\$&'),
		value.replaceAll("'", "''"),
		value.replace(/[_*]/g, '\\$&'),
		value.normalize('NFC'),
		value.normalize('NFD'),
	];
}

/** Matches every opening and little else. With a class for each place, it stays small however many there are. */
function patternOf(openings: readonly string[]): RegExp {
	const classes = Array.from({length: windowLength}, (_, place) => {
		const codes = unique(openings.map(opening => opening.charCodeAt(place)));
		return `[${codes.map(code => `\\u${code.toString(16).padStart(4, '0')}`).join('')}]`;
	});
	return new RegExp(classes.join(''), 'g');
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
