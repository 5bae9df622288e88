import type {Request} from '../request.ts';

/** What is not known is left out: Codex and most APIs give no cost. */
export type Usage = {readonly inputTokens?: number; readonly outputTokens?: number; readonly costUsd?: number};

export type Reply = {
	/** Whatever the model answered, not yet checked. It is undefined if that was not whole JSON. */
	readonly json?: unknown;
	readonly text: string;
	readonly usage: Usage;
	/** The text stops before the answer's end. Parts of it may still be whole. */
	readonly isCutShort?: boolean;
	/** The next step for the user, if the reply is of no use. */
	readonly hint?: string;
};

/** A way to put one request to a model that has no tools. */
export type Agent = {
	/** As proposals are marked, such as `claude (sonnet)`. */
	readonly author: string;
	/** Completes "Notes will be sent to". */
	readonly destination: string;
	/** It runs on this machine: its context is small, and it answers one call at a time. */
	readonly isLocal: boolean;
	/** It is a program of the user's, which may have been written for the smaller questions alone. */
	readonly mayNotKnowAudit?: boolean;
	/** What `--show-prompt` prints: the command or address, and the names of the variables passed. */
	describe(request: Request): {readonly command: string; readonly variables: readonly string[]};
	/** Throws an `AgentError`. An aborted call leaves no process behind. */
	call(request: Request, signal: AbortSignal): Promise<Reply>;
};
