import * as z from 'zod/mini';
import {byText, uniqueBy} from '../support/collections.ts';
import {parseFile, typedVersion, validate} from '../support/schema.ts';

export const decisionsPath = '.dream/decisions.json';

export const decisionSchema = z.object({
	kind: z.enum(['declined', 'undone', 'dismissed', 'forgotten', 'settled']),
	key: z.string(),
});

/** An answer that outlives its run. The key is a hash of the text concerned, so it lapses when that text changes. */
export type Decision = z.infer<typeof decisionSchema>;

const fileSchema = z.object({version: typedVersion, decisions: z.array(decisionSchema)});

export class Decisions {
	readonly #all: readonly Decision[];
	readonly #labels: ReadonlySet<string>;

	constructor(all: readonly Decision[] = []) {
		this.#all = uniqueBy(all, labelOf);
		this.#labels = new Set(all.map(labelOf));
	}

	static parse(text: string | undefined): Decisions {
		if (text === undefined) return new Decisions();
		const data: unknown = parseFile(decisionsPath, () => JSON.parse(text));
		return new Decisions(validate(fileSchema, data, decisionsPath).decisions);
	}

	get isEmpty(): boolean {
		return this.#all.length === 0;
	}

	has(kind: Decision['kind'], key: string): boolean {
		return this.#labels.has(labelOf({kind, key}));
	}

	with(added: readonly Decision[]): Decisions {
		return new Decisions([...this.#all, ...added]);
	}

	without(removed: readonly Decision[]): Decisions {
		const labels = new Set(removed.map(labelOf));
		return new Decisions(this.#all.filter(decision => !labels.has(labelOf(decision))));
	}

	/** One sorted line each, so that the file merges well in git. */
	toText(): string {
		const lines = this.#all.map(({kind, key}) => `    ${JSON.stringify({kind, key})}`).sort(byText);
		return `{\n  "version": 1,\n  "decisions": [\n${lines.join(',\n')}\n  ]\n}\n`;
	}
}

function labelOf({kind, key}: Decision): string {
	return `${kind} ${key}`;
}
