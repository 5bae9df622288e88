import type {Finding} from '../kb/finding.ts';
import type {Plan} from '../pass/plan.ts';
import {Planner, type PlanOptions} from '../pass/planner.ts';
import type {PassContext, Stage} from '../pass/stage.ts';
import {lazy} from '../support/memoize.ts';
import type {Bench} from './cached-judge.ts';
import {withRulings} from './survey/survey.ts';

export type Hearing = {
	readonly bench: Bench;
	/** Called once, when the last call has been made or has failed. */
	readonly onAdjourn?: () => void;
};

/** A planner with a judge. Calls are made during its first plan and never after, whether that plan ends well or not. */
export class JudgedPlanner extends Planner {
	readonly #bench: Bench;
	readonly #adjourn: () => void;

	constructor(stages: readonly Stage[], context: PassContext, findings: readonly Finding[], hearing: Hearing) {
		const {bench, onAdjourn} = hearing;
		super(stages, {...context, judge: bench, compare: withRulings(context.compare, bench)}, findings);
		this.#bench = bench;
		this.#adjourn = lazy(() => {
			bench.adjourn();
			onAdjourn?.();
		});
	}

	override async plan(options: PlanOptions): Promise<Plan> {
		const plan = await super.plan(options).finally(this.#adjourn);
		this.#bench.passOn(plan.after);
		return {...plan, findings: [...plan.findings, ...this.#bench.rejections]};
	}
}
