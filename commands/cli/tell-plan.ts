import {describeEmptiness} from '../../source/kb/emptiness.ts';
import type {Plan} from '../../source/pass/plan.ts';
import {describeTheRest} from '../../source/pass/summary.ts';
import {indexFullRule} from '../../source/pass/within-budget.ts';
import {tell, warn} from './output.ts';

/** Says on stderr what the report does not: the layout, the files left alone, and the other pending changes. */
export function tellTheRest(plan: Plan): void {
	const {layout, layoutReason} = plan.before.kb;
	tell(`Layout: ${layout.name}, because ${layoutReason}.`);
	const emptiness = describeEmptiness([plan.before]);
	if (emptiness) tell(emptiness);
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
