import {assertWritable, recoverIfNeeded} from '../../source/store/writer.ts';
import {chooseKb} from '../cli/choose-kb.ts';
import type {PassFlags} from '../cli/flags.ts';
import {warn} from '../cli/output.ts';
import {withPrompter} from '../cli/prompter.ts';
import {usesScreen} from '../cli/terminal.ts';
import {commitRun, offerSync, printResult} from './after-apply.ts';
import {reviewInLines} from './line-mode.ts';

/** `dream [path]`: a person decides. */
export async function review(path: string | undefined, flags: PassFlags): Promise<void> {
	const root = await chooseKb(path, flags);
	assertWritable(root);
	if (flags.commit) await (await import('../../source/store/git.ts')).assertCanCommit(root);
	await recoverIfNeeded(root, warn);

	await withPrompter(async prompter => {
		const outcome = usesScreen(flags)
			? await (await import('./full-screen.ts')).reviewOnScreen(root, flags)
			: await reviewInLines(root, flags, prompter);
		if (!outcome) return;
		printResult(outcome.plan, outcome.applied);
		if (flags.commit) await commitRun(outcome.plan, outcome.applied);
		await offerSync(outcome.plan, outcome.applied, prompter);
	});
}
