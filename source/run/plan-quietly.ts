import {setImmediate} from 'node:timers/promises';
import type {Plan} from '../pass/plan.ts';
import type {Planner, PlanOptions} from '../pass/planner.ts';
import {planWithinIndexBudget} from '../pass/within-budget.ts';

/** Plans with no screen. Pausing between stages lets a signal be heard and a lock be kept fresh. */
export function planQuietly(planner: Planner, options: Omit<PlanOptions, 'onStage'>): Promise<Plan> {
	const paced = {...options, onStage: () => setImmediate()};
	return planner.context.isUnattended ? planWithinIndexBudget(planner, paced) : planner.plan(paced);
}
