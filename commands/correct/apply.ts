import {changesBetween} from '../../source/pass/plan.ts';
import {cancelled, hasChanges} from '../../source/pass/report.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import type {Outcome} from '../../source/run/plan-corrections.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {dayOf} from '../../source/support/days.ts';
import {print, tell, warn} from '../cli/output.ts';
import {paintDiff} from '../cli/paint.ts';
import {printResult} from '../pass/after-apply.ts';

/** Writes what the owner chose, and says where the old value still stands. With no outcome they cancelled. */
export async function applyCorrections(outcome: Outcome | undefined, {diff}: {readonly diff?: boolean}): Promise<void> {
	if (!outcome || !hasChanges(outcome.plan)) return print(cancelled);
	const {plan, remarks} = outcome;
	const applied = await applyPlan(plan, {command: 'correct', today: dayOf(Date.now()), notify: warn});
	if (diff) print(`${formatDiff(changesBetween(plan.before, plan.after))}\n`, paintDiff);
	printResult(plan, applied);
	for (const remark of remarks) tell(remark);
}
