import {setImmediate} from 'node:timers/promises';
import type {Plan} from '../../source/pass/plan.ts';
import type {Planner, PlanOptions} from '../../source/pass/planner.ts';
import {describeTheRest} from '../../source/pass/summary.ts';
import {indexFullRule, planWithinIndexBudget} from '../../source/pass/within-budget.ts';
import {tell, warn} from './output.ts';

/** Plans with no screen. Pausing between stages lets a signal be heard and a lock be kept fresh. */
export function planQuietly(planner: Planner, options: Omit<PlanOptions, 'onStage'>): Promise<Plan> {
	const paced = {...options, onStage: () => setImmediate()};
	return planner.context.isUnattended ? planWithinIndexBudget(planner, paced) : planner.plan(paced);
}

/** Says on stderr what the report does not: the layout, the files left alone, and the other pending changes. */
export function tellTheRest(plan: Plan): void {
	const {layout, layoutReason} = plan.before.kb;
	tell(`Layout: ${layout.name}, because ${layoutReason}.`);
	warnOfSkippedFiles(plan);
	for (const line of describeTheRest(plan)) tell(line);
}

const maxWarnings = 10;

/** What the owner must hear of even when they ask for no findings. */
export function warnOfSkippedFiles({findings}: Pick<Plan, 'findings'>): void {
	const urgent = findings.filter(({rule}) =>
		[
			'unreadable',
			'unreadable-field',
			'never-written',
			'conflict-markers',
			indexFullRule,
			'unknown-setting',
			'link-left-behind',
			'no-frontmatter',
		].includes(rule),
	);
	for (const {notes, message} of urgent.slice(0, maxWarnings)) warn(`${notes[0]}: ${message}`);
	if (urgent.length > maxWarnings) warn(`… and ${urgent.length - maxWarnings} more: see dream check.`);
}
