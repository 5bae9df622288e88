import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const entry = path.join(import.meta.dirname, '../../dist/dream.js');

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-bench-'));
process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true}));

// Every thread loads it, and only the main one lasts to the end.
export const peakReporter = `data:text/javascript,import {isMainThread} from 'node:worker_threads';
	process.on('exit', () => isMainThread && console.error('peak', process.resourceUsage().maxRSS))`;

/** One run in a new process: its wall time in seconds and its status. */
export function timeOnce(program, args, options = {}) {
	const started = performance.now();
	const {status, stderr} = spawnSync(program, args, {
		env: {PATH: process.env.PATH, HOME: scratch, TMPDIR: scratch},
		stdio: ['ignore', 'ignore', 'pipe'],
		encoding: 'utf8',
		maxBuffer: 2 ** 28,
		...options,
	});
	return {seconds: (performance.now() - started) / 1000, status, stderr};
}

/** The whole offline pass, with its peak memory in megabytes. */
export function timePass(kb, {nodeFlags = [], ...options} = {}) {
	const run = timeOnce(
		process.execPath,
		[...nodeFlags, '--import', peakReporter, entry, '--dry-run', '--offline', kb],
		options,
	);
	return {...run, megabytes: Number(/peak (\d+)/.exec(run.stderr)?.[1]) / 1024};
}

/** The median time of each measure. Taking turns spreads any other load over all of them. */
export function medians(rounds, ...measures) {
	const runs = Array.from({length: rounds}, () => measures.map(measure => measure()));
	const failed = runs.flat().find(({status}) => status !== 0);
	if (failed) throw new Error(failed.stderr);
	return measures.map((_, side) => median(runs.map(round => round[side].seconds)));
}

export function median(values) {
	return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function report(isMet, figures) {
	console.log(`${isMet ? 'ok    ' : 'MISSED'} ${figures}`);
	if (!isMet) process.exitCode = 1;
}
