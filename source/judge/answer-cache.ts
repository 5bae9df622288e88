import fs from 'node:fs';
import * as z from 'zod/mini';
import type {CheckedAnswer} from '../pass/question.ts';
import {firstThatFit} from '../support/collections.ts';
import {readIfPresent, writePrivateFile} from '../support/files.ts';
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

type Line = {readonly text: string; readonly entry: Entry};

/** A fuller file is cut down to the newer half. */
const maxBytes = 16 * 1024 * 1024;

export type CachedAnswer = z.infer<typeof answerSchema>;

/**
 * What models have said about one KB, by content. It is a file of JSON lines that is appended to, so a review and an MCP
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
		const stored = readIfPresent(this.#file) ?? Buffer.alloc(0);
		const all = stored.toString().split('\n').flatMap(readLine);
		const lines = stored.length > maxBytes ? withoutOldAnswers(all) : all;
		for (const {entry} of lines) this.#hold(entry);
		if (lines.length < all.length) this.#rewrite(lines, stored.length);
	}

	add(entries: readonly Entry[]): void {
		if (entries.length === 0) return;
		for (const entry of entries) this.#hold(entry);
		appendPrivately(this.#file, entries);
	}

	#rewrite(lines: readonly Line[], bytesRead: number): void {
		try {
			// Another process may have added a correction meanwhile.
			if (fs.statSync(this.#file).size === bytesRead) writePrivateFile(this.#file, textOf(lines));
		} catch {
			// The next run tries again.
		}
	}

	#hold(entry: Entry): void {
		if ('question' in entry) this.answers.set(entry.question, entry);
		else if ('inherits' in entry) this.inheritedIds.set(entry.content, entry.inherits);
		else if ('kept' in entry) this.kept.push({value: entry.kept, author: entry.author, isSubmitted: entry.isSubmitted});
		else this.surveyed.set(entry.surveyed, entry.author);
	}
}

/** The file's text without some lines, and without the marks that would stop those answers from being asked for again. */
export function answersWithout(stored: string, isDropped: (line: string) => boolean): string {
	const lines = stored.split('\n').flatMap(readLine);
	return textOf(lines.filter(({text, entry}) => !('surveyed' in entry || isDropped(text))));
}

function textOf(lines: readonly Line[]): string {
	return lines.map(({text}) => `\n${text}`).join('');
}

function readLine(text: string): Line[] {
	const entry = entrySchema.safeParse(parseJson(text)).data;
	return entry ? [{text, entry}] : [];
}

/** What waits for the owner always stays, with the ids that it names its notes by. */
function withoutOldAnswers(lines: readonly Line[]): Line[] {
	const waiting = lines.filter(({entry}) => 'kept' in entry || ('question' in entry && entry.isSubmitted));
	const named = new Set(waiting.flatMap(({text}) => text.match(/(?<=")[\w-]+(?=")/g) ?? []));
	const ids = lines.filter(({entry}) => 'inherits' in entry && named.has(entry.inherits));
	// The mark that a note was surveyed would stop a dropped answer about it from being asked for again.
	const others = lines.filter(({entry}) => !('surveyed' in entry)).reverse();
	const newest = firstThatFit(others, maxBytes / 2, ({text}) => Buffer.byteLength(text) + 1);
	const staying = new Set([...waiting, ...ids, ...newest]);
	return lines.filter(line => staying.has(line));
}
