import {estimateTokens} from '../support/text.ts';

/** Counts the tokens of a pack as it is printed: indented JSON, with each entry in a list. */
export class Budget {
	readonly #total: number;
	#spent: number;

	constructor(total: number, emptyPack: unknown) {
		this.#total = total;
		this.#spent = costOf(emptyPack);
	}

	/** Pays for an entry if that keeps spending within a share of the whole. An entry is never cut: half a rule misleads. */
	take(entry: unknown, share = 1): boolean {
		const cost = costOf([[entry]]);
		if (this.#spent + cost > this.#total * share) return false;
		this.#spent += cost;
		return true;
	}

	/** The share of the whole that is spent. */
	get used(): number {
		return this.#spent / this.#total;
	}
}

function costOf(value: unknown): number {
	return estimateTokens(JSON.stringify(value, undefined, 2));
}
