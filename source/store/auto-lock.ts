import os from 'node:os';
import path from 'node:path';
import {DreamError, describeCause} from '../support/errors.ts';
import {type Lock, tryLock} from './lock.ts';

const tenMinutes = 10 * 60_000;

/** The lock that keeps one `--auto` at a time on this machine. Other tools may make it too, with `touch`. */
export function tryAutoLock(): Lock | undefined {
	const file = path.join(
		process.env.TMPDIR || (process.platform === 'win32' ? os.tmpdir() : '/tmp'),
		'dream_auto.lock',
	);
	try {
		return tryLock(file, {staleAfter: tenMinutes, unnamedStaleAfter: tenMinutes, trustsLiveOwner: false});
	} catch (error) {
		throw new DreamError(`${file} cannot be created: ${describeCause(error)}`, {
			hint: 'Set TMPDIR to a folder that you can write.',
			cause: error,
		});
	}
}
