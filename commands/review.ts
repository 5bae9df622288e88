import {assertWritable, recoverIfNeeded} from '../source/store/writer.ts';
import {reviewInLines} from './review-lines.ts';
import {commitRun, offerSync, printResult} from './shared/after-apply.ts';
import {chooseKb} from './shared/choose-kb.ts';
import type {PassFlags} from './shared/flags.ts';
import {warn} from './shared/output.ts';
import {withPrompter} from './shared/prompter.ts';
import {usesScreen} from './shared/terminal.ts';

/** `dream [path]`: a person decides. */
export async function review(path: string | undefined, flags: PassFlags): Promise<void> {
	const root = await chooseKb(path, flags);
	assertWritable(root);
	if (flags.commit) await (await import('../source/store/git.ts')).assertCanCommit(root);
	await recoverIfNeeded(root, warn);

	await withPrompter(async prompter => {
		const outcome = usesScreen(flags)
			? await (await import('./review-screen.ts')).reviewOnScreen(root, flags)
			: await reviewInLines(root, flags, prompter);
		if (!outcome) return;
		printResult(outcome.plan, outcome.applied);
		if (flags.commit) await commitRun(outcome.plan, outcome.applied);
		await offerSync(outcome.plan, outcome.applied, prompter);
	});
}
