import {healthOf} from '../../source/pass/health.ts';
import {planCheck} from '../../source/run/open-pass.ts';
import {prepareToWrite} from '../../source/run/prepare-to-write.ts';
import {chooseKbs} from '../cli/choose-kbs.ts';
import type {PassFlags} from '../cli/flags.ts';
import {stderrFrontend} from '../cli/frontend.ts';
import {tell, warn} from '../cli/output.ts';
import {type Prompter, withPrompter} from '../cli/prompter.ts';
import {usesScreen} from '../cli/terminal.ts';
import {commitRun, offerSync, printResult} from './after-apply.ts';
import {reviewInLines} from './line-mode.ts';

/** `dream [path]`: a person decides. In a repository, each memory has a review and a transaction of its own. */
export async function review(path: string | undefined, given: PassFlags): Promise<void> {
	const {root, memories, flags} = await chooseKbs(path, given);
	const roots = memories?.length ? [...memories, ...((await hasProblems(root, flags)) ? [root] : [])] : [root];
	for (const each of roots) await prepareToWrite(each, flags, warn);

	await withPrompter(async prompter => {
		for (const each of roots) {
			if (memories) tell(each === root ? `The instruction files of ${root}:` : `The memory in ${each}:`);
			await reviewKb(each, flags, prompter);
		}
	});
}

async function hasProblems(root: string, flags: PassFlags): Promise<boolean> {
	const plan = await planCheck(root, {repo: flags.repo}, stderrFrontend);
	return healthOf(plan).some(({severity}) => severity !== 'info');
}

async function reviewKb(root: string, flags: PassFlags, prompter: Prompter): Promise<void> {
	const outcome = usesScreen(flags)
		? await (await import('./full-screen.ts')).reviewOnScreen(root, flags)
		: await reviewInLines(root, flags, prompter);
	if (!outcome) return;
	printResult(outcome.plan, outcome.applied);
	if (flags.commit) await commitRun(outcome.plan, outcome.applied);
	await offerSync(outcome.plan, outcome.applied, prompter);
}
