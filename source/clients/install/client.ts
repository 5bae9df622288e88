import type {Invocation} from '../invocation.ts';
import {type PolicyName, policies} from '../policy.ts';

/** What `dream install` was asked for. */
export type Setup = {
	readonly dream: Invocation;
	/** The one KB to serve. Without it, each project gets its nearest. */
	readonly kb?: string;
	readonly policy: PolicyName;
	/** Whether a pass starts when the agent exits. */
	readonly runsOnExit: boolean;
};

/** Which of the things in a file are there because dream put them there. An edit keeps it up to date. */
export type Ownership = {has(label: string): boolean; add(label: string): unknown; delete(label: string): unknown};

export type SettingsFile = {
	readonly path: string;
	/** The text that a missing file is taken to have. */
	readonly blank: string;
	/** No other program's settings are in it, so it goes when it is blank, and is not added by hand. */
	readonly isDreamsAlone?: boolean;
	/** The text with this setup in it, or with none, without dream. Throws `UnknownShapeError`. */
	readonly edit: (text: string, setup: Setup | undefined, owned: Ownership) => string;
};

/** A coding agent that dream can be installed in. */
export type Client = {
	readonly name: string;
	readonly title: string;
	readonly files: () => readonly SettingsFile[];
	/** What the client cannot express, or does differently. */
	readonly caveats: (setup: Setup) => string[];
};

/** A settings file is not as dream knows it. The message completes "It was left alone, because". */
export class UnknownShapeError extends Error {}

/** The command line of the MCP server. */
export function serverOf({dream: [command, ...script], kb, policy}: Setup): {command: string; args: string[]} {
	const flags = policies[policy].consolidating === 'deny' ? [] : ['--allow-apply'];
	return {command, args: [...script, 'mcp', ...(kb === undefined ? [] : [kb]), ...flags]};
}

/** Tells this program, however it is started, from another server that is also called dream. */
export function isOwnServer({command, args}: Readonly<Record<string, unknown>>): boolean {
	const words: unknown[] = [command, ...(Array.isArray(args) ? args : [])];
	return words.some((word, index) => /(^|[/\\])dream(\.js)?$/.test(String(word)) && words[index + 1] === 'mcp');
}
