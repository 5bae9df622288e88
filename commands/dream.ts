import {UsageError} from '../source/support/errors.ts';
import type {PassFlags} from './cli/flags.ts';
import {checkAgentFlags} from './pass/agent-flags.ts';

/** `dream [path]`. The flags choose who decides; each way loads only the code that it needs. */
export async function pass(path: string | undefined, flags: PassFlags): Promise<void> {
	const isDryRun = flags.dryRun || (flags.json && !flags.auto);
	if (flags.asOf !== undefined && !isDryRun) throw new UsageError('--as-of only looks ahead', 'Use it with --dry-run.');
	if (flags.ifDue !== undefined && !flags.auto)
		throw new UsageError('--if-due is for scheduled runs', 'Use it with --auto.');
	checkAgentFlags(flags);

	if (flags.showPrompt) await (await import('./pass/show-prompt.ts')).showPrompt(path, flags);
	else if (isDryRun) await (await import('./pass/dry-run.ts')).dryRun(path, flags);
	else if (flags.auto) await (await import('./pass/auto.ts')).auto(path, flags);
	else await (await import('./pass/review.ts')).review(path, flags);
}
