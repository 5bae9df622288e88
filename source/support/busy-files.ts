// On Windows a file cannot be renamed or removed while a virus scanner or a sync client has it open.
import fs from 'node:fs';
import {errorCode} from './errors.ts';

const pausesInMilliseconds = [10, 20, 40, 80, 160, 320, 640, 1280];

/** Tries an action again until the file is free, or the pauses run out. It blocks, since a transaction is synchronous. */
export function retryWhileBusy<Result>(action: () => Result): Result {
	for (const pause of process.platform === 'win32' ? pausesInMilliseconds : []) {
		try {
			return action();
		} catch (error) {
			if (!['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '')) throw error;
			Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
		}
	}
	return action();
}

export function renameFile(from: string, to: string): void {
	retryWhileBusy(() => fs.renameSync(from, to));
}

/** A file that is not there is no error. */
export function removeFile(file: string): void {
	retryWhileBusy(() => fs.rmSync(file, {force: true}));
}
