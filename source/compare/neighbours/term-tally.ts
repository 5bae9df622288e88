import type {Token} from '../../language/tokens.ts';

/** The ids of some terms, in the order of their first use, and how often each was used. */
export type Profile = {readonly terms: readonly number[]; readonly counts: readonly number[]};

/** Counts the terms of one text after another in the same array, which is faster than a map for each. */
export class TermTally {
	readonly #countById: number[] = [];
	readonly #terms: number[] = [];

	add({id, isTerm}: Token): void {
		if (!isTerm) return;
		while (this.#countById.length <= id) this.#countById.push(0);
		const count = this.#countById[id] ?? 0;
		if (count === 0) this.#terms.push(id);
		this.#countById[id] = count + 1;
	}

	addAll(tokens: readonly Token[]): void {
		for (const token of tokens) this.add(token);
	}

	/** Gives what was added, and starts afresh. */
	take(): Profile {
		const terms = this.#terms.splice(0);
		const counts = terms.map(id => this.#countById[id] ?? 0);
		for (const id of terms) this.#countById[id] = 0;
		return {terms, counts};
	}
}
