import type {Embedder} from '../compare/neighbours/by-meaning.ts';
import type {JudgeListener} from '../judge/listener.ts';
import type {Draft} from '../kb/draft.ts';
import type {LayoutName} from '../kb/layouts.ts';
import type {Fetcher} from '../web/fetched.ts';

/** How a KB is chosen and read. Each option is the flag of that name. */
export type KbOptions = {readonly layout?: LayoutName; readonly scope?: 'project' | 'global' | 'default'};

export type PassOptions = KbOptions & {
	readonly auto?: boolean;
	readonly asOf?: string;
	readonly offline?: boolean;
	readonly skip?: readonly string[];
	readonly semantic?: boolean;
	readonly repo?: string;
	readonly allowPrivateSources?: boolean;
	readonly agent?: string;
	readonly model?: string;
	readonly timeout?: number;
	readonly maxCalls?: number;
	readonly allowForget?: boolean;
	readonly allowElevated?: boolean;
	/** Not a flag: set by the review's key that asks for splits and shorter notes. */
	readonly asksForRewrites?: boolean;
	/** Not a flag: what `dream demo` hands in to stand for the web. */
	readonly fetch?: Fetcher;
};

/** What opening a pass needs of the command or server that runs it. */
export type Frontend = JudgeListener & {
	readonly warn: (text: string) => void;
	/** Hears what a pass is busy with, and nothing when that is over. */
	readonly onActivity?: (text?: string) => void;
	/** Loading the embedding model may download it, and shows its progress. */
	readonly openEmbedder: (loaded: Draft, options: PassOptions) => Promise<Embedder | undefined>;
};
