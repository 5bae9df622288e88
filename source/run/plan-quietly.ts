import {setImmediate} from 'node:timers/promises';
import type {Plan} from '../pass/plan.ts';
import {describeStep, type Planner, type PlanOptions} from '../pass/planner.ts';
import type {Stage} from '../pass/stage.ts';
import {planWithinIndexBudget} from '../pass/within-budget.ts';
import type {Frontend} from './options.ts';

/** Plans with no screen. Pausing between stages lets a signal be heard and a lock be kept fresh. */
export function planQuietly(
	planner: Planner,
	options: Omit<PlanOptions, 'onStage'>,
	{onActivity}: Pick<Frontend, 'onActivity'> = {},
): Promise<Plan> {
	const onStage = (stage: Stage, round: number): Promise<void> => {
		onActivity?.(describeStep(stage, round));
		return setImmediate();
	};
	const paced = {...options, onStage};
	const plan = planner.context.isUnattended ? planWithinIndexBudget(planner, paced) : planner.plan(paced);
	return plan.finally(() => onActivity?.());
}
