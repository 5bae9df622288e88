const space = 0x20;
const comma = 0x2c;
const fullStop = 0x2e;
const beforeCapitalA = 0x40;
const beforeSmallA = 0x60;
const letters = 26;

/** A number holds this many letters exactly, and a capital. */
const maxWordLength = 10;

const slots = 2 ** 14;

/**
 * A cache for what most of any text is: short words of ASCII letters, with no capital but the first. It knows a word by
 * the number that its letters spell, so one that it has seen costs no pattern, no new string and no search of a map.
 */
export class PlainWords<Value> {
	readonly #read: (word: string) => Value;
	readonly #spellings = new Float64Array(slots);
	readonly #values = new Array<Value>(slots);

	constructor(read: (word: string) => Value) {
		this.#read = read;
	}

	/** Adds the values of the plain words that follow each other from a position on, and gives the position after them. */
	readFrom(text: string, start: number, values: Value[]): number {
		let position = start;
		while (position < text.length) {
			const from = text.charCodeAt(position) === space ? position + 1 : position;
			// A capital starts the number with a digit that no letter has.
			const isCapitalised = isLetter(text.charCodeAt(from) - beforeCapitalA);
			let spelling = isCapitalised ? letters + 1 : 0;
			let slot = spelling;
			let to = from;
			for (; to < text.length && to - from < maxWordLength; to++) {
				const letter = text.charCodeAt(to) - (isCapitalised && to === from ? beforeCapitalA : beforeSmallA);
				if (!isLetter(letter)) break;
				spelling = spelling * (letters + 2) + letter;
				slot = (slot * 31 + letter) & (slots - 1);
			}
			if (to === from || !endsWord(text, to)) break;

			if (this.#spellings[slot] !== spelling) {
				this.#values[slot] = this.#read(text.slice(from, to));
				this.#spellings[slot] = spelling;
			}
			values.push(this.#values[slot] as Value);
			position = to;
		}
		return position;
	}
}

function isLetter(placeInAlphabet: number): boolean {
	return placeInAlphabet >= 1 && placeInAlphabet <= letters;
}

/** A full stop with more after it may be part of a file name. */
function endsWord(text: string, position: number): boolean {
	if (position === text.length) return true;
	const code = text.charCodeAt(position);
	return code === space || code === comma || (code === fullStop && position + 1 === text.length);
}
