import type {Draft} from '../kb/draft.ts';
import type {Meaning} from '../meaning/meaning.ts';
import type {Frontend, PassOptions} from '../run/options.ts';

/** The server's only access to KBs and to its environment. */
export type Host = {
	readonly version: string;
	/** Where the agent works. */
	readonly cwd: string;
	/** Reads the KB as it is at this moment, so that every call sees the edits made before it. */
	readonly load: (options?: {readonly mayCreate: boolean}) => Promise<Draft>;
	readonly meaningOf: (root: string) => Promise<Meaning | undefined>;
	/** Whether the tool that writes corrections is served. */
	readonly allowsApply: boolean;
	readonly options: PassOptions;
	readonly frontend: Frontend;
};
