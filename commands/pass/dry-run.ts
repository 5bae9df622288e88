import {takeSafe, takeTicked} from '../../source/pass/answers.ts';
import {changesBetween} from '../../source/pass/plan.ts';
import {planToJson} from '../../source/pass/plan-json.ts';
import {formatReport, hasChanges, isEmptyReport, nothingFound} from '../../source/pass/report.ts';
import {formatSummary, summarize} from '../../source/pass/summary.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import {openPass} from '../../source/run/open-pass.ts';
import {planQuietly} from '../../source/run/plan-quietly.ts';
import {chooseFirstKb} from '../cli/choose-kbs.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {print, printJson, tell} from '../cli/output.ts';
import {paintDiff, paintReport} from '../cli/paint.ts';
import {tellTheRest} from '../cli/tell-plan.ts';

/** Prints what a review would start with ticked, or with `--auto` what that would apply. It writes nothing in the KB. */
export async function dryRun(path: string | undefined, given: PassFlags): Promise<void> {
	const {root, flags} = await chooseFirstKb(path, given);
	const planner = await openPass(root, flags, stderrFrontend);
	const plan = await planQuietly(planner, {decide: flags.auto ? takeSafe : takeTicked}, stderrFrontend);
	const diff = flags.diff ? formatDiff(changesBetween(plan.before, plan.after)) : undefined;
	if (flags.json) {
		const {pairs} = await planner.context.compare(plan.before);
		printJson({...planToJson(plan, await pairs()), diff});
		return;
	}

	tellTheRest(plan);
	print(isEmptyReport(plan) ? nothingFound : formatReport(plan), paintReport);
	if (diff) print(`\n${diff}`, paintDiff);
	if (hasChanges(plan)) tell(formatSummary(summarize(plan)));
}
