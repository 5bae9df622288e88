import os from 'node:os';
import path from 'node:path';
import {DreamError, describeCause, errorCode} from '../support/errors.ts';
import {type Lock, tryLock} from './lock.ts';

const tenMinutes = 10 * 60_000;

const rules = {staleAfter: tenMinutes, unnamedStaleAfter: tenMinutes, trustsLiveOwner: false};

/** The lock that keeps one `--auto` at a time on this machine. Other tools may make it too, with `touch`. */
export function tryAutoLock(): Lock | undefined {
	const file = path.join(
		process.env.TMPDIR || (process.platform === 'win32' ? os.tmpdir() : '/tmp'),
		'dream_auto.lock',
	);
	try {
		return trySharedLock(file);
	} catch (error) {
		throw new DreamError(`${file} cannot be created: ${describeCause(error)}`, {
			hint: 'Set TMPDIR to a folder that you can write.',
			cause: error,
		});
	}
}

/** In a sticky folder only its owner can remove an abandoned lock. Until they do, each other user has a lock beside it. */
function trySharedLock(file: string): Lock | undefined {
	try {
		return tryLock(file, rules);
	} catch (error) {
		if (errorCode(error) !== 'EPERM' || !process.getuid) throw error;
		return tryLock(`${file}.${process.getuid()}`, rules);
	}
}
