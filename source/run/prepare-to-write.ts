import {rootOf} from '../kb/locate.ts';
import {assertWritable, type Notify, recoverIfNeeded} from '../store/writer.ts';

/** Fails before a review rather than after it, and finishes any run that was cut short. */
export async function prepareToWrite(
	kbPath: string,
	{commit}: {readonly commit?: boolean},
	notify: Notify,
): Promise<void> {
	const root = rootOf(kbPath);
	assertWritable(root);
	if (commit) await (await import('../store/git.ts')).assertCanCommit(root);
	await recoverIfNeeded(root, notify);
}
