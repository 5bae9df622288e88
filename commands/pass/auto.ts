// Nothing heavy is loaded until the run is known to be due and has the lock, so it prints without `output.ts`.
import {isDue, lastRunFile, recordRun} from '../../source/store/last-run.ts';
import {readDuration} from '../../source/support/durations.ts';
import {describeCause, UsageError} from '../../source/support/errors.ts';
import {chooseKb} from '../cli/choose-kb.ts';
import type {PassFlags} from '../cli/flags.ts';
import {type SkipReason, skipLine} from '../cli/not-due.ts';

/** `dream --auto`. */
export async function auto(path: string | undefined, flags: PassFlags): Promise<void> {
	const interval = flags.ifDue === undefined ? 0 : intervalOf(flags.ifDue);
	const root = await chooseKb(path, flags);
	const started = Date.now();
	if (!isDue(root, interval, started)) return skip('not due yet', flags);

	const lock = (await import('../../source/store/auto-lock.ts')).tryAutoLock();
	if (!lock) return skip('another run in progress', flags);
	try {
		await (await import('./apply-safe.ts')).runUnattended(root, flags);
		await noteCompletion(root, started, flags);
	} finally {
		lock.release();
	}
}

function intervalOf(typed: string): number {
	const interval = readDuration(typed);
	if (interval === undefined)
		throw new UsageError(`--if-due: "${typed}" is not a duration`, 'Write a number and a unit: 90m, 24h, 7d or 2w.');
	return interval;
}

function skip(reason: SkipReason, {json}: PassFlags): void {
	process.stdout.write(json ? `${JSON.stringify({version: 1, skipped: reason})}\n` : skipLine(reason));
}

/** The notes have changed by now, so a home folder that cannot be written does not fail the run. */
async function noteCompletion(root: string, time: number, {ifDue}: PassFlags): Promise<void> {
	try {
		recordRun(root, time);
	} catch (error) {
		if (ifDue === undefined) return;
		const {warn} = await import('../cli/output.ts');
		warn(`${lastRunFile(root)} cannot be written: ${describeCause(error)}. Until it can, every run is due.`);
	}
}
