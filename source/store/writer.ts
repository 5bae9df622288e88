import fs from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {assertUndamagedOnDisk} from '../kb/own-files.ts';
import {DreamError, describeCause} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {clientLockFiles, tryClientLock} from './client-locks.ts';
import {type Lock, tryLock} from './lock.ts';
import {historyFolder, ownFolder, writablePath} from './paths.ts';
import {hasUnfinishedRun, type Notify, recover} from './recovery.ts';

export type {Notify};

const lockRules = {staleAfter: 10 * 60_000, unnamedStaleAfter: 2000, trustsLiveOwner: true};
const maxWaitMs = 30_000;
const ignored = 'history/\nlock*\n';

/** Runs `write` as the KB's only writer, after dealing with any run that was cut short. */
export async function withWriteLock<Result>(root: string, notify: Notify, write: () => Result): Promise<Result> {
	// Planning holds the event loop, so a Ctrl+C made during it is only heard now.
	await sleep(1);
	const locks = [await waitForLock(root)];
	try {
		for (const file of clientLockFiles(root)) locks.push(await waitForClientLock(root, file));
		withWriteErrorMessage(root, () => {
			prepareOwnFolder(root);
			recover(root, notify);
		});
		assertUndamagedOnDisk(root);
		return write();
	} finally {
		for (const lock of locks) lock.release();
	}
}

/** A command that may write calls this before it reads, so that it never plans on a half-written KB. */
export async function recoverIfNeeded(root: string, notify: Notify): Promise<void> {
	if (hasUnfinishedRun(root)) await withWriteLock(root, notify, () => undefined);
}

/** Fails before a review rather than after it. The mode bits are heeded even for root. */
export function assertWritable(root: string): void {
	withWriteErrorMessage(root, () => {
		fs.accessSync(root, fs.constants.W_OK);
		if (process.platform !== 'win32' && (fs.statSync(root).mode & 0o222) === 0)
			throw new Error('the folder is read-only');
	});
}

async function waitForLock(root: string): Promise<Lock> {
	assertWritable(root);
	const file = writablePath(root, `${ownFolder}/lock`);
	const lock = await keepTrying(root, () => {
		fs.mkdirSync(path.dirname(file), {recursive: true});
		return tryLock(file, lockRules);
	});
	if (lock) return lock;
	throw new DreamError(`Another dream is still writing to ${root}`, {
		hint: `Try again when it has finished. Its process id is in ${file}.`,
	});
}

async function waitForClientLock(root: string, file: string): Promise<Lock> {
	const lock = await keepTrying(root, () => tryClientLock(file));
	if (lock) return lock;
	throw new DreamError(`The agent still holds ${file}`, {hint: 'Nothing was changed. Try again when it has finished.'});
}

async function keepTrying(root: string, take: () => Lock | undefined): Promise<Lock | undefined> {
	for (const deadline = Date.now() + maxWaitMs; Date.now() < deadline; await sleep(20 + Math.random() * 60)) {
		const lock = withWriteErrorMessage(root, take);
		if (lock) return lock;
	}
	return undefined;
}

/** History holds removed notes and redacted secrets, so it is the owner's alone and stays out of git. */
function prepareOwnFolder(root: string): void {
	const ignoreFile = writablePath(root, `${ownFolder}/.gitignore`);
	const lines = String(readIfPresent(ignoreFile) ?? '');
	if (!/^\/?(history\/?|\*)\s*$/m.test(lines))
		fs.appendFileSync(ignoreFile, lines === '' || lines.endsWith('\n') ? ignored : `\n${ignored}`);
	fs.mkdirSync(writablePath(root, historyFolder), {recursive: true, mode: 0o700});
}

function withWriteErrorMessage<Result>(root: string, action: () => Result): Result {
	try {
		return action();
	} catch (error) {
		if (error instanceof DreamError) throw error;
		throw new DreamError(`${root} cannot be written: ${describeCause(error)}`, {
			hint: 'Correct that and run again, or look without writing: --dry-run.',
			cause: error,
		});
	}
}
