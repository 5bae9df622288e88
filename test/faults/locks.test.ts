import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {expect, it} from 'vitest';
import {tryLock} from '../../source/store/lock.ts';
import {scratchFolder} from '../support/folders.ts';
import {watchSteps} from './steps.mjs';

const rules = {staleAfter: 600_000, unnamedStaleAfter: 60_000, trustsLiveOwner: true};
const deadPid = spawnSync(process.execPath, ['-e', '0']).pid;
const owner = fields => JSON.stringify({version: 1, pid: process.pid, host: os.hostname(), ...fields});

function lockFile(content, minutesOld = 0, file = path.join(scratchFolder(), 'lock')) {
	const time = new Date(Date.now() - minutesOld * 60_000);
	if (content !== undefined) fs.writeFileSync(file, content);
	fs.utimesSync(file, time, time);
	return file;
}

it.each([
	['a dead process', owner({pid: deadPid}), 0],
	['a process whose id has been used again', owner({started: 'earlier'}), 0],
	['another host, long ago', owner({host: 'elsewhere'}), 11],
	['another host, before the clock was put back', owner({host: 'elsewhere'}), -60],
	['nobody, a while ago', '', 2],
])('reclaims a lock made by %s', (_who, content, minutesOld) => {
	const file = lockFile(content, minutesOld);
	tryLock(file, rules).release();
	expect(fs.readdirSync(path.dirname(file))).toEqual([]);
});

it.each([
	['a live process', owner({})],
	['another host', owner({host: 'elsewhere', pid: deadPid})],
	['a container that shares this host name', owner({pid: deadPid, namespace: 'pid:[1]'})],
	['nobody yet', ''],
])('leaves a fresh lock made by %s', (_who, content) => {
	const file = lockFile(content);
	expect(tryLock(file, rules)).toBeUndefined();
	expect(fs.readFileSync(file, 'utf8')).toBe(content);
});

it('gives a dead lock to exactly one of two takers, however their steps interleave', () => {
	for (let at = 1, steps = 1; at <= steps; at++) {
		const file = lockFile(owner({pid: deadPid}));
		const locks = [];
		const stop = watchSteps(path.dirname(file), ({number}) => {
			steps = Math.max(steps, number);
			if (number === at) locks.push(tryLock(file, rules));
		});
		locks.push(tryLock(file, rules));
		stop();
		expect(locks.filter(Boolean), `step ${at}`).toHaveLength(1);
		locks.find(Boolean).release();
	}
});

it('clears up after a taker that was killed', () => {
	const file = lockFile(owner({pid: deadPid}));
	lockFile('', 1, `${file}.takeover`);
	tryLock(file, rules).release();
	expect(fs.readdirSync(path.dirname(file))).toEqual([]);
});

it("never releases someone else's lock", () => {
	const file = path.join(scratchFolder(), 'lock');
	const lock = tryLock(file, rules);
	fs.writeFileSync(file, owner({host: 'elsewhere'}));
	lock.release();
	expect(fs.existsSync(file)).toBe(true);
});
