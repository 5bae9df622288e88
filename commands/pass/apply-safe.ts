import {takeSafe} from '../../source/pass/answers.ts';
import type {Plan} from '../../source/pass/plan.ts';
import {planToJson} from '../../source/pass/plan-json.ts';
import {formatAutoLine, tallyOf} from '../../source/pass/report.ts';
import {describeWaiting, formatSummary, noticesOf, summarize} from '../../source/pass/summary.ts';
import {openPass} from '../../source/run/open-pass.ts';
import {planQuietly} from '../../source/run/plan-quietly.ts';
import {prepareToWrite} from '../../source/run/prepare-to-write.ts';
import {inboxHeldRule} from '../../source/stages/inbox/stage.ts';
import {pruneHeldRule} from '../../source/stages/prune/stage.ts';
import {type Applied, applyPlan} from '../../source/store/apply.ts';
import {StalePlanError} from '../../source/store/swap.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {print, printJson, tell, warn} from '../cli/output.ts';
import {markAsWritten} from '../cli/streams.ts';
import {warnOfSkippedFiles} from '../cli/tell-plan.ts';
import {commitRun} from './after-apply.ts';

/** An agent may be writing notes at this very moment. */
const maxAttempts = 5;

/** Applies what is `safe`, and leaves the rest for a person. */
export async function runUnattended(root: string, flags: PassFlags): Promise<void> {
	const {plan, applied} = await planAndApply(root, flags, maxAttempts);
	if (applied.runId !== undefined) markAsWritten();

	warnOfSkippedFiles(plan);
	for (const notice of [...noticesOf(plan), ...describeWaiting(plan)]) tell(notice);
	for (const {rule, message} of plan.findings) if (rule === pruneHeldRule || rule === inboxHeldRule) warn(message);
	if (applied.runId !== undefined && process.stderr.isTTY) tell(formatSummary(summarize(plan)));
	if (flags.commit) await commitRun(plan, applied);

	const {merges, prunes, conflicts} = tallyOf(plan);
	const counts = {merged: merges.length, pruned: prunes.length, conflicts_skipped: conflicts.length};
	if (flags.json) printJson({...planToJson(plan, []), run: applied.runId ?? null, ...counts});
	else print(formatAutoLine(root, plan));
}

async function planAndApply(root: string, flags: PassFlags, attempts: number): Promise<{plan: Plan; applied: Applied}> {
	await prepareToWrite(root, flags, warn);
	const planner = await openPass(root, flags, stderrFrontend);
	const plan = await planQuietly(planner, {decide: takeSafe}, stderrFrontend);
	const {notes, inbox, reminders} = plan.before;
	if (notes.length + inbox.length + reminders.length === 0) return {plan, applied: {paths: []}};
	try {
		return {plan, applied: await applyPlan(plan, {command: 'auto', today: planner.context.today, notify: warn})};
	} catch (error) {
		if (error instanceof StalePlanError && attempts > 1) return planAndApply(root, flags, attempts - 1);
		throw error;
	}
}
