// Hermes rewrites a memory under a `flock` on a file beside it. Where that lock cannot be had, the hash check stands alone.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {indexName, userFileName} from '../kb/roles.ts';
import {errorCode} from '../support/errors.ts';
import type {Lock} from './lock.ts';
import {isPlainFile} from './side-files.ts';

/** Node has no name for this flag of macOS and the BSDs. */
const exclusiveLock = 0x20;

const systemsWithFlag = ['darwin', 'freebsd', 'openbsd', 'netbsd'];

/** The lock files that the client has made in a folder. dream makes none. */
export function clientLockFiles(root: string): string[] {
	return [indexName, userFileName].map(name => path.join(root, `${name}.lock`)).filter(isPlainFile);
}

/** Gives nothing if the client holds it. The lock belongs to the open file, so it outlives `flock` and ends with dream. */
export function tryClientLock(file: string): Lock | undefined {
	const hasFlag = systemsWithFlag.includes(process.platform);
	let descriptor: number;
	try {
		descriptor = fs.openSync(file, fs.constants.O_RDONLY | (hasFlag ? exclusiveLock | fs.constants.O_NONBLOCK : 0));
	} catch (error) {
		if (errorCode(error) === 'EAGAIN') return undefined;
		throw error;
	}
	const release = (): void => fs.closeSync(descriptor);
	const isHeld =
		!hasFlag && spawnSync('flock', ['-xn', '3'], {stdio: ['ignore', 'ignore', 'ignore', descriptor]}).status === 1;
	if (!isHeld) return {release};
	release();
	return undefined;
}
