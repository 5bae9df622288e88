import type {Comparer} from '../compare/comparison.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Trust} from '../kb/layouts.ts';
import type {StaleReference} from '../repository/stale-references.ts';
import type {Day} from '../support/days.ts';
import type {Fetcher} from '../web/fetched.ts';
import type {Offer, StageMeta} from './proposal.ts';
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
	/** This round drops offers that are trusted less, so a stage need not make them. */
	readonly minTrust?: Trust;
	readonly compare: Comparer;
	/** A model's answers, when there is an agent or a cache of them. */
	readonly judge?: Judge;
	/** Reads a note's source. There is none with `--offline`. */
	readonly fetch?: Fetcher;
	/** What the repository refutes in the files as they are on disk. `--auto` does not look. */
	readonly stale?: readonly StaleReference[];
};

export type StageResult = {readonly offers: readonly Offer[]; readonly findings?: readonly Finding[]};

/** Offers must not overlap: any subset of them can be accepted. */
export type Propose = (draft: Draft, context: PassContext) => StageResult | Promise<StageResult>;

export type Stage = {
	/** As `--skip` and the JSON plan spell it. */
	readonly name: string;
	/** What it does, as the review says. */
	readonly purpose: string;
	readonly meta: StageMeta;
	/** It takes no part in the later rounds, since its work is given to it and not found, or is all optional. */
	readonly runsOnce?: boolean;
	/** Each sees what was accepted of the one before it. Most stages have one. */
	readonly steps: readonly Propose[];
};

export type JudgedContext = PassContext & {readonly judge: Judge};

/** What a stage's `judged.ts` exports as `propose`. It calls `byRules` for what the step would propose with no judge. */
export type ProposeWithJudge = (
	draft: Draft,
	context: JudgedContext,
	byRules: () => Promise<StageResult>,
) => Promise<StageResult>;

/** A step that asks a model. Its module is loaded only in a run that has a judge. */
export function withJudge(
	load: () => Promise<{propose: ProposeWithJudge}>,
	byRules: Propose = () => ({offers: []}),
): Propose {
	return async (draft, context) => {
		const {judge} = context;
		if (!judge) return byRules(draft, context);
		return (await load()).propose(draft, {...context, judge}, async () => byRules(draft, context));
	};
}
