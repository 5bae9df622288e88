import fs from 'node:fs';
import {readIfPresent} from '../support/files.ts';
import {digest} from '../support/hash.ts';
import type {Usage} from './agents/agent.ts';
import {logFile} from './files.ts';
import {appendPrivately} from './json-lines.ts';
import type {Request} from './request.ts';

type Ending = {readonly reply: unknown; readonly usage: Usage} | {readonly error: string};

/** A fuller log is set aside, in place of the one before it. */
const maxBytes = 8 * 1024 * 1024;

/** What was sent to an agent and what came back, as JSON lines that only the owner can read. */
export class CallLog {
	readonly file: string;
	readonly #author: string;

	constructor(root: string, author: string) {
		this.file = logFile(root);
		this.#author = author;
	}

	/** Whether the log knows of nothing that this KB has sent to this agent. */
	get isFirstUse(): boolean {
		return !readIfPresent(this.file)?.includes(`"agent":${JSON.stringify(this.#author)}`);
	}

	/** Logs a request before it goes, so that an interrupted call is on record too. The result logs how it ended. */
	start({kind, prompt}: Request): (ending: Ending) => void {
		if ((fs.statSync(this.file, {throwIfNoEntry: false})?.size ?? 0) > maxBytes)
			fs.renameSync(this.file, `${this.file}.old`);
		const write = (entry: object): void =>
			appendPrivately(this.file, [{version: 1, time: new Date().toISOString(), call: digest(prompt), ...entry}]);
		write({agent: this.#author, kind, prompt});
		return write;
	}
}
