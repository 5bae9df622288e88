import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import {isTrustedAtLeast, type Trust} from '../kb/layouts.ts';
import {uniqueBy} from '../support/collections.ts';
import {DreamError} from '../support/errors.ts';
import {digest} from '../support/hash.ts';
import {memoize} from '../support/memoize.ts';
import type {Answers, Decider} from './answers.ts';
import {type CheckedOffers, checkOffers} from './check-offers.ts';
import {isDismissed} from './dismissals.ts';
import {onDisk} from './on-disk.ts';
import type {Decided, Plan, Step} from './plan.ts';
import {type Choice, choicesOf, type Proposal} from './proposal.ts';
import {SkippedProposals} from './skipped-proposals.ts';
import type {PassContext, Propose, Stage} from './stage.ts';
import {type Outcome, takeChoices} from './step.ts';

export type PlanOptions = {
	readonly decide: Decider;
	readonly answers?: Answers;
	/** The findings that the owner has dismissed in this review. */
	readonly dismissals?: readonly Decision[];
	/** Called before each stage that has real work to do. It may wait, to let a screen draw. */
	readonly onStage?: (stage: Stage, round: number) => void | Promise<void>;
};

/** What a stage made of one draft, and the last outcome that was reached from there. */
type Visit = CheckedOffers & {last?: {readonly choices: readonly Choice[]; readonly outcome: Outcome}};

const maxRounds = 5;

/**
 * Folds the stages over a KB. Each stage sees what was really accepted before it, and the fold repeats until nothing
 * changes, so that the next run finds nothing. Planning again with other answers redoes only what they affect.
 */
export class Planner {
	readonly stages: readonly Stage[];
	readonly context: PassContext;
	readonly #findings: readonly Finding[];
	readonly #visitsOf = memoize((_draft: Draft) => new Map<Propose, Visit>());

	constructor(stages: readonly Stage[], context: PassContext, findings: readonly Finding[] = []) {
		this.#findings = [...context.loaded.kb.findings, ...findings];
		this.stages = stages;
		this.context = context;
	}

	async plan({decide, answers = new Map(), dismissals = [], onStage}: PlanOptions): Promise<Plan> {
		const steps: Step[] = [];
		const skipped = new SkippedProposals();
		const lastingFindings = [...this.#findings];
		let draft = this.context.loaded;

		for (let round = 1; round <= maxRounds + 1; round++) {
			const start = draft;
			const roundFindings: Finding[] = [];
			for (const {stage, propose} of this.stages.filter(({runsOnce}) => round === 1 || !runsOnce).flatMap(stepsOf)) {
				if (!this.#visitsOf(draft).has(propose)) await onStage?.(stage, round);
				const visit = await this.#visit(stage, propose, draft, round);
				const current = draft;
				const decided = visit.proposals
					.filter(proposal => belongsIn(round, proposal))
					.map(proposal => decideOn(proposal, current, answers, decide))
					.filter(item => skipped.admits(item, current));
				skipped.record(decided);

				const choices = decided.flatMap(({choice}) => choice ?? []);
				const {draft: next, covered, removed} = this.#take(visit, draft, choices);
				steps.push({stage, round, draft, decided, covered, removed});
				(stage.runsOnce ? lastingFindings : roundFindings).push(...visit.findings);
				draft = next;
			}
			if (draft !== start) continue;
			draft.kb.cache?.close();
			// The last round saw the result, so its findings are the ones that this run leaves standing.
			const all = uniqueBy(
				[...lastingFindings, ...roundFindings],
				({rule, notes, message}) => `${rule} ${notes} ${message}`,
			);
			const plan = {before: this.context.loaded, after: draft, steps, dismissals};
			return {...plan, findings: all.filter(finding => !isDismissed(finding, plan))};
		}
		const unsettled = steps.findLast(step => step.decided.some(({choice}) => choice));
		throw new DreamError(
			`The pass did not settle: ${unsettled?.stage.name} keeps changing ${unsettled?.decided.find(({choice}) => choice)?.proposal.notes.join(', ')}`,
			{
				hint: `Nothing was changed. This is a bug in dream; --skip ${unsettled?.stage.name} goes round it.`,
			},
		);
	}

	async #visit(stage: Stage, propose: Propose, draft: Draft, round: number): Promise<Visit> {
		const known = this.#visitsOf(draft).get(propose);
		if (known) return known;
		const {offers, findings = []} = await propose(draft, {...this.context, minTrust: minTrustIn(round)});
		const checked = await checkOffers(
			stage,
			offers.filter(offer => belongsIn(round, offer)),
			draft,
			this.context,
		);
		const visit = {
			proposals: checked.proposals,
			findings: [
				...findings.map(finding => ({...finding, evidence: onDisk(finding.evidence, draft, this.context.loaded)})),
				...checked.findings,
			],
		};
		this.#visitsOf(draft).set(propose, visit);
		return visit;
	}

	#take(visit: Visit, draft: Draft, choices: readonly Choice[]): Outcome {
		const {last} = visit;
		if (last?.choices.length === choices.length && last.choices.every((choice, index) => choice === choices[index]))
			return last.outcome;
		visit.last = {choices, outcome: takeChoices(draft, choices, this.context.now)};
		return visit.last.outcome;
	}
}

export function describeStep({name}: Stage, round: number): string {
	return `${round === 1 ? 'Planning' : 'Checking the result'}: ${name}`;
}

/** Names the state of a proposal's files, for an answer that is only good for that state. */
export function stateOf(proposal: Proposal, draft: Draft): string {
	return digest(
		...proposal.notes.flatMap(origin => [draft.byOrigin(origin)?.path ?? '', draft.byOrigin(origin)?.text ?? '']),
	);
}

function stepsOf(stage: Stage): {stage: Stage; propose: Propose}[] {
	return stage.steps.map(propose => ({stage, propose}));
}

/** Each round asks less of the owner than the one before, so that a review comes to an end. */
function minTrustIn(round: number): Trust {
	if (round === 1) return 'optional';
	return round === 2 ? 'likely' : 'safe';
}

function belongsIn(round: number, {trust}: Pick<Proposal, 'trust'>): boolean {
	return isTrustedAtLeast(trust, minTrustIn(round));
}

export function decideOn(proposal: Proposal, draft: Draft, answers: Answers, decide: Decider): Decided {
	const answer = answers.get(proposal.id);
	if (answer === undefined)
		return {proposal, isAnswered: false, choice: decide(proposal, draft) ? proposal.choices[0] : undefined};
	if (typeof answer === 'string')
		return {proposal, isAnswered: true, choice: choicesOf(proposal).find(({kind}) => kind === answer)};
	return {proposal, isAnswered: true, choice: answer.madeFor === stateOf(proposal, draft) ? answer.choice : undefined};
}
