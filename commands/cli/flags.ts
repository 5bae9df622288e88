import type {LayoutName} from '../../source/kb/layouts.ts';
import type {Fetcher} from '../../source/web/fetched.ts';

type Scope = 'project' | 'global' | 'default';

/** The flags of every command that reads a KB. */
export type KbFlags = {readonly layout?: LayoutName; readonly scope?: Scope; readonly json?: boolean};

export type PassFlags = KbFlags & {
	readonly auto?: boolean;
	readonly dryRun?: boolean;
	readonly diff?: boolean;
	readonly plain?: boolean;
	readonly asOf?: string;
	readonly offline?: boolean;
	readonly skip?: readonly string[];
	readonly semantic?: boolean;
	readonly repo?: string;
	readonly commit?: boolean;
	readonly ifDue?: string;
	readonly allowPrivateSources?: boolean;
	readonly agent?: string;
	readonly model?: string;
	readonly timeout?: number;
	readonly maxCalls?: number;
	readonly showPrompt?: boolean;
	readonly allowForget?: boolean;
	readonly allowElevated?: boolean;
	/** Not a flag: what `dream demo` hands in to stand for the web. */
	readonly fetch?: Fetcher;
};
