import * as z from 'zod/mini';
import type {CheckedAnswer} from '../pass/question.ts';
import {readIfPresent} from '../support/files.ts';
import {parseJson} from '../support/text.ts';
import {answersFile} from './files.ts';
import {appendPrivately} from './json-lines.ts';

const version = z.literal(1);

const answerSchema = z.object({
	version,
	question: z.string(),
	author: z.string(),
	isSubmitted: z.boolean(),
	/** Null when the answer was rejected or missing, which is remembered so that it is not paid for again. */
	reply: z.unknown(),
});

const entrySchema = z.union([
	answerSchema,
	z.object({version, content: z.string(), inherits: z.string()}),
	z.object({version, kept: z.record(z.string(), z.unknown()), author: z.string(), isSubmitted: z.boolean()}),
	z.object({version, surveyed: z.string(), author: z.string()}),
]);

type Entry = z.infer<typeof entrySchema>;

export type CachedAnswer = z.infer<typeof answerSchema>;

/**
 * What models have said about one KB, by content. It is a file of JSON lines that only grows, so a review and an MCP
 * server can both add to it, and a line cut off by a crash costs that line alone. Of two lines the later counts.
 */
export class AnswerCache {
	readonly answers = new Map<string, CachedAnswer>();
	/** For content that dream wrote, the name of what it was written from. */
	readonly inheritedIds = new Map<string, string>();
	/** For a note that was audited, or whose pairs have all been judged, who did it. */
	readonly surveyed = new Map<string, string>();
	/** The corrections and groups of duplicates that were proposed, oldest first. */
	readonly kept: CheckedAnswer<unknown>[] = [];
	readonly #file: string;

	constructor(root: string) {
		this.#file = answersFile(root);
		for (const line of readIfPresent(this.#file)?.toString().split('\n') ?? []) {
			const entry = entrySchema.safeParse(parseJson(line)).data;
			if (entry) this.#hold(entry);
		}
	}

	add(entries: readonly Entry[]): void {
		if (entries.length === 0) return;
		for (const entry of entries) this.#hold(entry);
		appendPrivately(this.#file, entries);
	}

	#hold(entry: Entry): void {
		if ('question' in entry) this.answers.set(entry.question, entry);
		else if ('inherits' in entry) this.inheritedIds.set(entry.content, entry.inherits);
		else if ('kept' in entry) this.kept.push({value: entry.kept, author: entry.author, isSubmitted: entry.isSubmitted});
		else this.surveyed.set(entry.surveyed, entry.author);
	}
}
