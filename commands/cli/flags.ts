import type {KbOptions, PassOptions} from '../../source/run/options.ts';

/** The flags of every command that reads a KB. */
export type KbFlags = KbOptions & {readonly json?: boolean};

export type PassFlags = KbFlags &
	PassOptions & {
		readonly dryRun?: boolean;
		readonly diff?: boolean;
		readonly plain?: boolean;
		readonly commit?: boolean;
		readonly ifDue?: string;
		readonly showPrompt?: boolean;
	};
