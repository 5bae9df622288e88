import * as z from 'zod/mini';
import {compareText, uniqueBy} from '../support/collections.ts';
import {parseFile, validate, versionSchema} from '../support/schema.ts';

export const decisionsPath = '.dream/decisions.json';

export const decisionSchema = z.object({
	kind: z.enum(['declined', 'undone', 'dismissed', 'forgotten', 'settled']),
	key: z.string(),
});

/** An answer that outlives its run. The key is a hash of the text concerned, so it lapses when that text changes. */
export type Decision = z.infer<typeof decisionSchema>;

/** Versions 1 and 2 differ only in how a key is made. */
const fileSchema = z.object({version: versionSchema(1, 2), decisions: z.array(decisionSchema)});

export class Decisions {
	readonly #all: readonly Decision[];
	readonly #labels: ReadonlySet<string>;

	constructor(all: readonly Decision[] = []) {
		this.#all = uniqueBy(all, idOf);
		this.#labels = new Set(all.map(idOf));
	}

	static parse(text: string | undefined): Decisions {
		if (text === undefined) return new Decisions();
		const data: unknown = parseFile(decisionsPath, () => JSON.parse(text));
		return new Decisions(validate(fileSchema, data, decisionsPath).decisions);
	}

	get isEmpty(): boolean {
		return this.#all.length === 0;
	}

	/** Whether it holds any of the keys. */
	has(kind: Decision['kind'], ...keys: readonly string[]): boolean {
		return keys.some(key => this.#labels.has(idOf({kind, key})));
	}

	with(added: readonly Decision[]): Decisions {
		return new Decisions([...this.#all, ...added]);
	}

	without(removed: readonly Decision[]): Decisions {
		const labels = new Set(removed.map(idOf));
		return new Decisions(this.#all.filter(decision => !labels.has(idOf(decision))));
	}

	/** One sorted line each, so that the file merges well in git. */
	toText(): string {
		const lines = this.#all.map(({kind, key}) => `    ${JSON.stringify({kind, key})}`).sort(compareText);
		return `{\n  "version": 2,\n  "decisions": [\n${lines.join(',\n')}\n  ]\n}\n`;
	}
}

function idOf({kind, key}: Decision): string {
	return `${kind} ${key}`;
}
