import type {Finding} from '../kb/finding.ts';
import type {Plan} from '../pass/plan.ts';
import {Planner, type PlanOptions} from '../pass/planner.ts';
import type {PassContext, Stage} from '../pass/stage.ts';
import {lazy} from '../support/memoize.ts';
import type {CachedJudge} from './cached-judge.ts';
import {withSurveyAnswers} from './survey/survey.ts';

export type JudgeSetup = {
	readonly judge: CachedJudge;
	/** Called once, when the last call has been made or has failed. */
	readonly onCallsEnd?: () => void;
};

/** A planner with a judge. Calls are made during its first plan and never after, whether that plan ends well or not. */
export class JudgedPlanner extends Planner {
	readonly #judge: CachedJudge;
	readonly #stopAsking: () => void;

	constructor(stages: readonly Stage[], context: PassContext, findings: readonly Finding[], setup: JudgeSetup) {
		const {judge, onCallsEnd} = setup;
		super(stages, {...context, judge: judge, compare: withSurveyAnswers(context.compare, judge)}, findings);
		this.#judge = judge;
		this.#stopAsking = lazy(() => {
			judge.stopAsking();
			onCallsEnd?.();
		});
	}

	override async plan(options: PlanOptions): Promise<Plan> {
		const plan = await super.plan(options).finally(this.#stopAsking);
		this.#judge.carryIdsForward(plan.after);
		return {...plan, findings: [...plan.findings, ...this.#judge.rejections]};
	}
}
