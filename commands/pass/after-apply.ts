import {pathOfKb} from '../../source/kb/kb.ts';
import type {Plan} from '../../source/pass/plan.ts';
import {tallyOf} from '../../source/pass/report.ts';
import {formatSummary, summarize} from '../../source/pass/summary.ts';
import type {Applied} from '../../source/store/apply.ts';
import {describeCause} from '../../source/support/errors.ts';
import {shellQuote} from '../../source/support/text.ts';
import {print, tell, warn} from '../cli/output.ts';
import type {Prompter} from '../cli/prompter.ts';
import {markAsWritten} from '../cli/streams.ts';

/** What a person sees when a run has been written: the counts, and the way back. */
export function printResult(plan: Plan, {runId}: Applied): void {
	if (runId === undefined) {
		print('No note was changed.');
		return;
	}
	markAsWritten();
	print(`Applied as run ${runId}.\n${formatSummary(summarize(plan))}`);
	tell(`To take it back: dream undo ${shellQuote(pathOfKb(plan.before.kb))}`);
}

/** The notes have changed by now, so a commit that fails is a warning and not a failed run. */
export async function commitRun(plan: Plan, {runId, paths}: Applied): Promise<void> {
	if (runId === undefined) return;
	const {commitFiles} = await import('../../source/store/git.ts');
	const {merges, prunes} = tallyOf(plan);
	try {
		const message = `dream: consolidate memory (${merges.length} merged, ${prunes.length} pruned)`;
		const isCommitted = await commitFiles(plan.before.kb.root, [...paths, '.dream/.gitignore'], message);
		tell(
			isCommitted
				? 'Committed the files that changed.'
				: 'Nothing to commit: git ignores these files or has them already.',
		);
	} catch (error) {
		warn(`The run was applied, but git could not commit: ${describeCause(error)}`);
	}
}

/** The command comes from the KB, which may be a stranger's, so it is shown whole and needs a yes of its own. */
export async function offerSync(plan: Plan, {runId}: Applied, prompter: Prompter): Promise<void> {
	const {root, settings} = plan.before.kb;
	if (!settings.sync || runId === undefined) return;
	// Quoted as JSON, a line break or run of spaces cannot push part of it out of sight.
	const shown =
		/^[^\n\t]*$/.test(settings.sync) && !settings.sync.includes('   ') ? settings.sync : JSON.stringify(settings.sync);
	if (!(await prompter.confirm(`This KB has a sync command:\n  ${shown}\nRun it in ${root}? [y/N]`, false))) {
		tell('Sync was not run.');
		return;
	}
	const {execa} = await import('execa');
	const {failed, exitCode} = await execa(settings.sync, {
		shell: true,
		cwd: root,
		reject: false,
		stdio: ['inherit', 2, 2],
	});
	if (failed) warn(`The run was applied, but the sync command failed with status ${exitCode}.`);
}
