import {setImmediate} from 'node:timers/promises';
import {AgentError} from '../../source/judge/agent-error.ts';
import type {Finding} from '../../source/kb/finding.ts';
import {type Answer, type Answers, takeTicked} from '../../source/pass/answers.ts';
import {dismissalOf} from '../../source/pass/dismissals.ts';
import {decidedIn, type Plan} from '../../source/pass/plan.ts';
import {describeStep, type Planner} from '../../source/pass/planner.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {isEmptyReport} from '../../source/pass/report.ts';
import type {Applied} from '../../source/store/apply.ts';
import {StalePlanError} from '../../source/store/swap.ts';
import {DreamError} from '../../source/support/errors.ts';
import {sentencesOf} from '../text/error.ts';
import {placeOf, type ReviewState, type View} from './state.ts';
import {stoppedByOwner} from './stop-calls.ts';
import {asidesOf, firstChangedStop, type Stop, stopsOf} from './stops.ts';

/** What a review carries into the next attempt, when files changed under it. With a plan it resumes where that differs. */
export type Earlier = Pick<ReviewState, 'answers' | 'dismissals'> & {readonly plan?: Plan};

/** Work outside the review, after which it opens again: correcting a fact or a finding, editing a file, or asking a model. */
export type Detour =
	| {readonly kind: 'correct'; readonly finding?: Finding}
	| {readonly kind: 'edit'; readonly path: string; readonly line?: number}
	| {readonly kind: 'ask'; readonly forRewrites: boolean};

export type Ending =
	| {readonly kind: 'cancelled'}
	| {readonly kind: 'nothingFound'; readonly plan: Plan}
	| {readonly kind: 'applied'; readonly plan: Plan; readonly applied: Applied}
	| {readonly kind: 'planAgain'; readonly earlier: Earlier; readonly detour?: Detour};

export type SessionOptions = {
	readonly planner: Planner;
	readonly earlier?: Earlier;
	readonly apply: (plan: Plan) => Promise<Applied>;
	readonly finish: (ending: Ending) => void;
	readonly fail: (error: unknown) => void;
};

/** Work that ends sooner than this is not worth a frame for each of its stages. */
const unnoticedTime = 100;

/** Where a review is and what has been answered. Going forward plans again, so each stop sees what was really accepted. */
export class ReviewSession {
	readonly planner: Planner;
	readonly #options: SessionOptions;
	readonly #listeners = new Set<() => void>();
	#state: ReviewState;
	/** The answers before each change at this stop. */
	#history: Answers[] = [];
	#firstPlan: Plan | undefined;

	constructor(options: SessionOptions) {
		this.planner = options.planner;
		this.#options = options;
		this.#state = {
			view: {kind: 'opening'},
			answers: options.earlier?.answers ?? new Map(),
			dismissals: options.earlier?.dismissals ?? [],
		};
	}

	readonly getState = (): ReviewState => this.#state;

	readonly subscribe = (listener: () => void): (() => void) => {
		this.#listeners.add(listener);
		return () => this.#listeners.delete(listener);
	};

	start(): void {
		this.#show({kind: 'opening'});
		this.#work('Planning', async () => {
			const plan = await this.#plan();
			const {earlier, finish} = this.#options;
			this.#firstPlan = plan;
			if (!hasAnythingToShow(plan)) return finish({kind: 'nothingFound', plan});
			if (!earlier?.plan) return this.#show({kind: 'overview', plan}, this.#state.notice);
			const stop = firstChangedStop(plan, earlier.plan);
			const notice = stop
				? 'Planned again. Your answers are kept, except for edits and conflicts in the files that changed.'
				: 'Planned again, with your answers.';
			this.#show(stop ? {kind: 'stop', plan, stop} : {kind: 'report', plan}, notice);
		});
	}

	answer(answers: Iterable<readonly [string, Answer]>): void {
		this.#history.push(this.#state.answers);
		this.#update({answers: new Map([...this.#state.answers, ...answers]), notice: undefined});
	}

	/** What ticking a proposal means: the owner's edit if they made one here, so that a slip of Space does not lose it. */
	acceptanceOf({id, choices}: Proposal): Answer {
		return (
			this.#history.map(answers => answers.get(id)).findLast(answer => typeof answer === 'object') ?? choices[0].kind
		);
	}

	takeBack(): void {
		const answers = this.#history.pop();
		this.#update(
			answers
				? {answers, notice: 'Your last answer is taken back.'}
				: {notice: 'There is no answer here to take back.'},
		);
	}

	/** Dismisses a finding, or takes its dismissal back. */
	toggleDismissal(finding: Finding): void {
		const {dismissals} = this.#state;
		const dismissal = dismissalOf(finding);
		const others = dismissals.filter(({key}) => key !== dismissal.key);
		this.#update({dismissals: others.length < dismissals.length ? others : [...dismissals, dismissal]});
	}

	openAside(place: number): void {
		this.#advance((_stops, plan) => asidesOf(plan).find(stop => stop.place === place));
	}

	leaveFor(detour: Detour): void {
		const {answers, dismissals} = this.#state;
		this.#options.finish({kind: 'planAgain', earlier: {answers, dismissals}, detour});
	}

	next(): void {
		const {view} = this.#state;
		if (view.kind === 'stop' && view.stop.aside) this.back();
		else this.#advance(stops => stops.find(({place}) => place > placeOf(view)));
	}

	skipToReport(): void {
		this.#advance(() => undefined);
	}

	back(): void {
		const {view} = this.#state;
		if (!('plan' in view)) return;
		const stop = stopsOf(view.plan).findLast(({place}) => place < placeOf(view));
		this.#show(stop ? {kind: 'stop', plan: view.plan, stop} : {kind: 'overview', plan: this.#firstPlan ?? view.plan});
	}

	apply(plan: Plan): void {
		this.#work('Writing', async () => {
			try {
				this.#options.finish({kind: 'applied', plan, applied: await this.#options.apply(plan)});
			} catch (error) {
				if (!(error instanceof StalePlanError)) throw error;
				this.#show({kind: 'stale', plan, error});
			}
		});
	}

	planAgain(plan: Plan): void {
		this.#options.finish({kind: 'planAgain', earlier: {...this.#state, plan}});
	}

	cancel(): void {
		this.#options.finish({kind: 'cancelled'});
	}

	notify(notice: string): void {
		this.#update({notice});
	}

	/** Lets slow work say how far it is. */
	report(activity: string): void {
		if (this.#state.activity !== undefined) this.#update({activity});
	}

	#advance(pick: (stops: readonly Stop[], plan: Plan) => Stop | undefined): void {
		this.#work('Planning', async () => {
			const plan = await this.#plan();
			const stop = pick(stopsOf(plan), plan);
			this.#show(stop ? {kind: 'stop', plan, stop} : {kind: 'report', plan});
		});
	}

	async #plan(): Promise<Plan> {
		const started = Date.now();
		const {answers, dismissals} = this.#state;
		const plan = await this.planner.plan({
			decide: takeTicked,
			answers,
			dismissals,
			onStage: async (stage, round) => {
				if (this.#firstPlan && Date.now() - started < unnoticedTime) return;
				const activity = describeStep(stage, round);
				this.#update(round === 1 ? {activity, reached: stage} : {activity});
				await setImmediate();
			},
		});
		// An answer made for files that have since changed no longer holds, and must not pass for a refusal.
		const lapsed = decidedIn(plan).filter(
			({proposal, choice}) => !choice && typeof answers.get(proposal.id) === 'object',
		);
		if (lapsed.length === 0) return plan;
		this.#update({answers: new Map([...answers].filter(([id]) => !lapsed.some(({proposal}) => proposal.id === id)))});
		return this.#plan();
	}

	#work(activity: string, work: () => Promise<void>): void {
		this.#update({activity, notice: undefined});
		setImmediate()
			.then(work)
			.catch((error: unknown) => this.#recover(error));
	}

	/** A failure that another answer or another try can get round must not cost the answers given so far. */
	#recover(error: unknown): void {
		if (error === stoppedByOwner) this.start();
		else if (error instanceof AgentError) this.#show({kind: 'agentFailed', error});
		else if (error instanceof DreamError && this.#firstPlan)
			this.#update({activity: undefined, notice: sentencesOf(error)});
		else this.#options.fail(error);
	}

	#show(view: View, notice?: string): void {
		this.#history = [];
		this.#update({view, notice, activity: undefined});
	}

	#update(changes: Partial<ReviewState>): void {
		this.#state = {...this.#state, ...changes};
		for (const listener of this.#listeners) listener();
	}
}

function hasAnythingToShow(plan: Plan): boolean {
	const hasFault = plan.findings.some(({severity, evidence}) => severity !== 'info' || evidence.length > 0);
	return hasFault || stopsOf(plan).length + asidesOf(plan).length > 0 || !isEmptyReport(plan);
}
