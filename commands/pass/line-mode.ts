import {type Answer, type Decider, skip, takeReported} from '../../source/pass/answers.ts';
import {removalKindOf} from '../../source/pass/effects.ts';
import {changesBetween, decidedIn, type Plan} from '../../source/pass/plan.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {
	applyQuestion,
	cancelled,
	formatReport,
	isEmptyReport,
	nothingFound,
	tallyOf,
} from '../../source/pass/report.ts';
import {describeWaiting} from '../../source/pass/summary.ts';
import {formatDiff} from '../../source/pass/unified-diff.ts';
import {openPass} from '../../source/run/open-pass.ts';
import {planQuietly} from '../../source/run/plan-quietly.ts';
import {type Applied, applyPlan} from '../../source/store/apply.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {print, tell, warn} from '../cli/output.ts';
import {paintDiff, paintReport} from '../cli/paint.ts';
import type {Prompter} from '../cli/prompter.ts';
import {tellTheRest} from '../cli/tell-plan.ts';

/** A review that ended in a write. */
export type Reviewed = {readonly plan: Plan; readonly applied: Applied};

/** Line mode: the report, then one line of input for each conflict and one to confirm. */
export async function reviewInLines(root: string, flags: PassFlags, prompter: Prompter): Promise<Reviewed | undefined> {
	const planner = await openPass(root, flags, stderrFrontend);
	const reported = await planQuietly(planner, {decide: takeReported}, stderrFrontend);
	tellTheRest(reported);
	if (isEmptyReport(reported)) {
		if (describeWaiting(reported).length === 0) print(nothingFound);
		return undefined;
	}
	if (flags.diff) print(`${formatDiff(changesBetween(reported.before, reported.after))}\n`, paintDiff);
	print(`${formatReport(reported)} ${applyQuestion}`, paintReport);

	const {conflicts} = tallyOf(reported);
	const answers = await askAboutConflicts(conflicts, prompter);
	if (!answers || !(await prompter.confirm(conflicts.length > 0 ? applyQuestion : '', true))) {
		print(cancelled);
		return undefined;
	}
	const plan = await planQuietly(planner, {decide: onlyWhatWasReported(reported), answers});
	return {plan, applied: await applyPlan(plan, {command: 'review', today: planner.context.today, notify: warn})};
}

async function askAboutConflicts(
	conflicts: readonly Proposal[],
	prompter: Prompter,
): Promise<Map<string, Answer> | undefined> {
	const answers = new Map<string, Answer>();
	for (const conflict of conflicts) {
		tell(describeConflict(conflict));
		const answer = await askAboutConflict(conflict, prompter);
		if (answer === undefined) return undefined;
		answers.set(conflict.id, answer);
	}
	return answers;
}

/** Nothing means that the user cancelled. */
async function askAboutConflict(conflict: Proposal, prompter: Prompter): Promise<Answer | undefined> {
	const typed = await prompter.ask('[A/B/skip]');
	if (typed === undefined || typed === 'n' || typed === 'no') return undefined;
	if (typed === '' || typed === 's' || typed === skip) return skip;
	const isSide = typed === 'a' || typed === 'b';
	if (isSide && conflict.choices.some(({kind}) => kind === typed)) return typed;

	const problem = isSide
		? `${typed.toUpperCase()} cannot win, because the other text is protected`
		: `"${typed}" is not A, B or skip`;
	warn(process.stdin.isTTY ? `${problem}.` : `${problem}, so the conflict is skipped.`);
	return process.stdin.isTTY ? askAboutConflict(conflict, prompter) : skip;
}

function describeConflict({contenders, choices, reason}: Proposal): string {
	const sides = (contenders ?? []).flatMap(({passages}, index) => {
		const choice = choices.find(({kind}) => kind === 'ab'[index]);
		return [
			...passages.map(({note, line, text}) => `  ${'AB'[index]} ${note}:${line}  ${text}`),
			...(choice ? [`    if it wins: ${choice.label}`] : []),
		];
	});
	return ['', reason, ...sides].join('\n');
}

/** Settling a conflict can free a note for a merge or prune that the report did not list. That waits for the next run. */
function onlyWhatWasReported(reported: Plan): Decider {
	const listed = new Set(decidedIn(reported).map(({proposal}) => proposal.id));
	return (proposal, draft) =>
		takeReported(proposal, draft) &&
		(listed.has(proposal.id) || (proposal.trust === 'safe' && !removalKindOf(proposal.choices[0], draft)));
}
