import {splitKbPath} from '../source/kb/locate.ts';
import {assertUndamagedOnDisk} from '../source/kb/own-files.ts';
import {cancelled} from '../source/pass/report.ts';
import {reportDamagedRuns} from '../source/store/history.ts';
import {actionOf} from '../source/store/run-record.ts';
import {applyUndo, planUndo, type UndoPlan, type UndoTarget} from '../source/store/undo.ts';
import {recoverIfNeeded} from '../source/store/writer.ts';
import {plural} from '../source/support/text.ts';
import {chooseKb} from './cli/choose-kb.ts';
import type {KbFlags} from './cli/flags.ts';
import {print, printJson, tell, warn} from './cli/output.ts';
import {withPrompter} from './cli/prompter.ts';
import {markAsWritten} from './cli/streams.ts';
import {usesScreen} from './cli/terminal.ts';

type UndoFlags = KbFlags & UndoTarget & {readonly plain?: boolean};

const question = 'Undo? [Y/n]';

const verbs = {create: 'bring back', update: 'restore', delete: 'remove'} as const;

/** `dream undo`: shows what would be reversed, asks, and reverses it as a run of its own. */
export async function undo(path: string | undefined, flags: UndoFlags): Promise<void> {
	const {root, file} = splitKbPath(await chooseKb(path, flags, {takesRepository: true}));
	await recoverIfNeeded(root, warn);
	assertUndamagedOnDisk(root);
	// The note may be in a run that cannot be read.
	if (flags.note !== undefined) reportDamagedRuns(root, warn);
	const plan = planUndo(root, {...flags, file});
	const say = flags.json ? tell : print;
	if (!plan || !(await confirm(plan, flags, say))) {
		say(plan ? cancelled : 'Nothing to undo.');
		if (flags.json) printJson({version: 1, kb: root, run: null});
		return;
	}

	const {runId, left} = await applyUndo(root, plan, warn);
	markAsWritten();
	for (const {path: name, original} of left)
		warn(`${name} was edited since, so it stays as it is.${original ? ` Its original is in ${original}` : ''}`);
	if (flags.json)
		printJson({
			version: 1,
			kb: root,
			run: runId,
			undid: plan.run.id,
			restored: plan.writes.map(write => write.path),
			left,
		});
	else
		print(
			plan.note
				? `Brought back ${plan.note} from run ${plan.run.id}.`
				: `Undid run ${plan.run.id}: ${plural(plan.writes.length, 'file')} restored.`,
		);
}

/** The account of the run is printed in either case, so that it stays in the scrollback. */
async function confirm(plan: UndoPlan, flags: UndoFlags, say: (text: string) => void): Promise<boolean> {
	const {run, writes, merged, left} = plan;
	const heading = `Run ${run.id} (${run.command}, ${run.time.slice(0, 16).replace('T', ' ')} UTC)`;
	const steps = [
		...writes.map(write => ({
			verb: verbs[actionOf(write)],
			write,
			remark: merged.includes(write.path) ? ', keeping later edits' : '',
		})),
		...left.map(({path}) => ({verb: 'leave', write: {path}, remark: ', which was edited since'})),
	];
	say([`${heading}:`, ...steps.map(({verb, write, remark}) => `  ${verb} ${write.path}${remark}`)].join('\n'));
	if (usesScreen(flags) && !flags.json)
		return (await import('../components/Undo.tsx')).askToUndo({heading, question, steps});
	return withPrompter(prompter => prompter.confirm(question, true));
}
