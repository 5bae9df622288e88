import {tryAutoLock} from '../source/store/auto-lock.ts';
import {chooseKb} from './shared/choose-kb.ts';
import type {PassFlags} from './shared/flags.ts';

/** `dream --auto`. The lock is checked before anything heavy is loaded. */
export async function auto(path: string | undefined, flags: PassFlags): Promise<void> {
	const root = await chooseKb(path, flags);
	const lock = tryAutoLock();
	if (!lock) {
		process.stdout.write('[dream --auto] another run in progress — skipping.\n');
		return;
	}
	try {
		await (await import('./auto-pass.ts')).runUnattended(root, flags);
	} finally {
		lock.release();
	}
}
