import path from 'node:path';
import {isPlainObject} from '../../support/collections.ts';
import {describeCause, UsageError} from '../../support/errors.ts';
import {digest} from '../../support/hash.ts';
import {parseJson} from '../../support/text.ts';
import {readClaudeRecord} from '../claude/records.ts';
import {readCodexRecord} from '../codex/records.ts';
import {mayHoldDecision} from './decisions.ts';
import type {TranscriptEvent} from './events.ts';
import {readLines} from './lines.ts';
import {factsToRemember} from './remember.ts';

/** More than a packet has room for, so that memory does not grow with the transcript. */
const maxKept = 100;
/** Far more than a packet shows, so that a secret is still whole when it is masked. */
const maxKeptLength = 20_000;

/** What is worth keeping of a conversation. Each collection has its most recent entry last. */
export class Session {
	id?: string;
	/** Where the session started. */
	cwd?: string;
	isRecognised = false;
	overlongLines = 0;
	readonly requests = new Map<string, true>();
	/** Messages that may hold a decision, and who wrote them. */
	readonly deliberations = new Map<string, 'user' | 'agent'>();
	/** Whether each file was changed, or only read. */
	readonly files = new Map<string, boolean>();
	/** By a key for the occasion on which each was said. None is ever dropped. */
	readonly facts = new Map<string, string>();
	#isSubagent = false;

	take(event: TranscriptEvent): void {
		this.isRecognised = true;
		if (event.kind === 'session') {
			this.id ??= event.id;
			this.cwd ??= event.cwd;
			this.#isSubagent ||= event.isSubagent === true;
		} else if (event.kind === 'file') {
			const file = this.cwd === undefined ? event.path : path.resolve(this.cwd, event.path);
			setAndEvictOldest(this.files, file, event.isChanged || this.files.get(file) === true);
		} else if (event.text.trim() !== '') {
			// A slice would keep the whole of a long text alive.
			const text = event.text.length > maxKeptLength ? structuredClone(event.text.slice(0, maxKeptLength)) : event.text;
			if (mayHoldDecision(text)) setAndEvictOldest(this.deliberations, text, this.#isSubagent ? 'agent' : event.by);
			if (event.by === 'agent') return;
			setAndEvictOldest(this.requests, event.command ? `${event.command} ${text}` : text, true);
			if (this.#isSubagent) return;
			for (const fact of factsToRemember(event.text))
				this.facts.set(digest(event.time ?? '', fact), structuredClone(fact));
		}
	}
}

/** Reads a Claude Code or Codex transcript as a stream. Records that are broken or unknown are passed over. */
export async function readSession(file: string): Promise<Session> {
	const session = new Session();
	try {
		for await (const line of readLines(file)) {
			if (line === undefined) session.overlongLines++;
			else for (const event of eventsIn(line)) session.take(event);
		}
	} catch (error) {
		throw new UsageError(`${file} cannot be read: ${describeCause(error)}`, 'Give the path of a .jsonl transcript.');
	}
	return session;
}

function eventsIn(line: string): TranscriptEvent[] {
	// The agent may be in the middle of writing the last line.
	const record = parseJson(line.trimStart());
	return isPlainObject(record) ? [...readClaudeRecord(record), ...readCodexRecord(record)] : [];
}

function setAndEvictOldest<Value>(entries: Map<string, Value>, key: string, value: Value): void {
	entries.delete(key);
	entries.set(key, value);
	const [oldest] = entries.keys();
	if (entries.size > maxKept && oldest !== undefined) entries.delete(oldest);
}
