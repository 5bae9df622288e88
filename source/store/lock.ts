import {randomUUID} from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import * as z from 'zod/mini';
import {errorCode} from '../support/errors.ts';
import {readIfPresent} from '../support/files.ts';
import {isRunning, processNamespace, startOf} from './processes.ts';

export type Lock = {readonly release: () => void};

type LockRules = {
	/** A lock whose file has not been touched for this long is abandoned. */
	readonly staleAfter: number;
	/** A lock that names nobody is abandoned after this long. Its owner may be about to write its name. */
	readonly unnamedStaleAfter: number;
	/** Whether an owner that is still running on this host keeps the lock however old it is. */
	readonly trustsLiveOwner: boolean;
};

const ownerSchema = z.object({
	pid: z.int().check(z.positive()),
	host: z.string(),
	started: z.optional(z.string()),
	namespace: z.optional(z.string()),
});

const refreshIntervalMs = 30_000;
const takeoverTimeoutMs = 5000;

/** Takes a lock file, or gives nothing if someone else holds it. The lock is released when the process exits, at the latest. */
export function tryLock(file: string, rules: LockRules): Lock | undefined {
	const owner = {
		version: 1,
		pid: process.pid,
		host: os.hostname(),
		started: startOf(process.pid),
		namespace: processNamespace(),
		time: new Date().toISOString(),
		token: randomUUID(),
	};
	const content = `${JSON.stringify(owner)}\n`;
	if (ageOf(takeoverFileOf(file)) > takeoverTimeoutMs) removeAbandoned(takeoverFileOf(file));
	if (!createExclusively(file, content) && !(clearIfAbandoned(file, rules) && createExclusively(file, content)))
		return undefined;

	const ifStillOurs = (action: () => void): void => {
		try {
			if (String(readIfPresent(file)) === content) action();
		} catch {
			// A lock that cannot be refreshed or removed is reclaimed once this process has gone.
		}
	};
	const timer = setInterval(
		() => ifStillOurs(() => fs.utimesSync(file, new Date(), new Date())),
		refreshIntervalMs,
	).unref();
	const release = (): void => {
		clearInterval(timer);
		process.off('exit', release);
		ifStillOurs(() => fs.rmSync(file));
	};
	process.on('exit', release);
	// A process that stalled between creating the file and naming itself may have had it taken away.
	let isOurs = false;
	try {
		isOurs = String(readIfPresent(file)) === content;
		return isOurs ? {release} : undefined;
	} finally {
		if (!isOurs) release();
	}
}

function createExclusively(file: string, content: string): boolean {
	let descriptor: number;
	try {
		descriptor = fs.openSync(file, 'wx', 0o644);
	} catch (error) {
		if (errorCode(error) === 'EEXIST') return false;
		throw error;
	}
	try {
		try {
			fs.writeFileSync(descriptor, content);
		} finally {
			fs.closeSync(descriptor);
		}
		return true;
	} catch (error) {
		fs.rmSync(file, {force: true});
		throw error;
	}
}

/** Two processes may both find a dead lock. A second file lets only one remove it, so that neither removes the other's new lock. */
function clearIfAbandoned(file: string, rules: LockRules): boolean {
	if (!isAbandoned(file, rules)) return false;
	const takeover = takeoverFileOf(file);
	if (!createExclusively(takeover, '')) return false;
	try {
		if (isAbandoned(file, rules)) removeAbandoned(file);
		return true;
	} finally {
		fs.rmSync(takeover, {force: true});
	}
}

/** `rmSync` reports a file that only its owner may remove as "not a folder". */
function removeAbandoned(file: string): void {
	try {
		fs.unlinkSync(file);
	} catch (error) {
		if (errorCode(error) !== 'ENOENT') throw error;
	}
}

function takeoverFileOf(file: string): string {
	return `${file}.takeover`;
}

function isAbandoned(file: string, {staleAfter, unnamedStaleAfter, trustsLiveOwner}: LockRules): boolean {
	const age = ageOf(file);
	const owner = readOwner(file);
	if (!owner) return age > unnamedStaleAfter;
	const isInSight = owner.host === os.hostname() && [undefined, processNamespace()].includes(owner.namespace);
	if (!isInSight) return age > staleAfter;
	const isAlive = isRunning(owner.pid) && (owner.started === undefined || owner.started === startOf(owner.pid));
	return !isAlive || (age > staleAfter && !(trustsLiveOwner && owner.started !== undefined));
}

/** A time far in the future is as stale as one far in the past: the clock has been put back since. */
function ageOf(file: string): number {
	return Math.abs(Date.now() - (fs.lstatSync(file, {throwIfNoEntry: false})?.mtimeMs ?? Date.now()));
}

function readOwner(file: string): z.infer<typeof ownerSchema> | undefined {
	try {
		return ownerSchema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
	} catch {
		return undefined;
	}
}
