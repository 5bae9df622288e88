import type {Comparer} from '../compare/comparison.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Day} from '../support/days.ts';
import type {Fetcher} from '../web/fetched.ts';
import type {Offer} from './proposal.ts';
import type {Judge} from './question.ts';

/** All that a stage may know of the world. It never prints, prompts, writes or reads the clock. */
export type PassContext = {
	/** The KB as it is on disk. */
	readonly loaded: Draft;
	readonly today: Day;
	/** The mtime that a rewritten note gets. */
	readonly now: number;
	/** Whether this is `--auto`, with nobody to ask. */
	readonly isUnattended: boolean;
	readonly compare: Comparer;
	/** A model's answers, when there is an agent or a cache of them. */
	readonly judge?: Judge;
	/** Reads a note's source. There is none with `--offline`. */
	readonly fetch?: Fetcher;
};

export type StageResult = {readonly offers: readonly Offer[]; readonly findings?: readonly Finding[]};

export type Stage = {
	/** As `--skip` and the JSON plan spell it. */
	readonly name: string;
	/** What it does, for the overview and the help. */
	readonly purpose: string;
	/** Offers must not overlap: any subset of them can be accepted. */
	readonly propose: (draft: Draft, context: PassContext) => StageResult | Promise<StageResult>;
};
