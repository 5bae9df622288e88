const space = 0x20;
const beforeA = 0x60;
const letters = 26;

/** A number holds this many letters exactly. */
const longestWord = 11;

const slots = 2 ** 14;

/**
 * A cache for what most of any text is: short words in small letters, between spaces. It knows a word by the number
 * that its letters spell, so a word that it has seen costs no pattern, no new string and no search of a map.
 */
export class PlainWords<Value> {
	readonly #read: (word: string) => Value;
	readonly #spellings = new Float64Array(slots);
	readonly #values = new Array<Value>(slots);

	constructor(read: (word: string) => Value) {
		this.#read = read;
	}

	/** Adds the value of the word that comes next and gives the position after it, or nothing if no plain word does. */
	readAt(text: string, position: number, values: Value[]): number | undefined {
		const from = text.charCodeAt(position) === space ? position + 1 : position;
		let to = from;
		let spelling = 0;
		let slot = 0;
		for (; to < text.length; to++) {
			const code = text.charCodeAt(to);
			if (code === space) break;
			const letter = code - beforeA;
			if (letter < 1 || letter > letters || to - from === longestWord) return undefined;
			spelling = spelling * (letters + 1) + letter;
			slot = (slot * 31 + letter) % slots;
		}
		if (to === from) return undefined;

		if (this.#spellings[slot] !== spelling) {
			this.#values[slot] = this.#read(text.slice(from, to));
			this.#spellings[slot] = spelling;
		}
		values.push(this.#values[slot] as Value);
		return to;
	}
}
