import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {backgroundLog} from '../support/user-folders.ts';
import type {Invocation} from './invocation.ts';

const maxLogLength = 1024 * 1024;

/** A command. What a quiet one prints is dropped, but for its errors. */
export type Job = {readonly command: Invocation; readonly isQuiet?: boolean};

/** Node runs the jobs in turn, since Windows has no `sh`. */
const runner = `
for (const {command: [program, ...args], isQuiet} of JSON.parse(process.argv[1])) {
	const stdio = ['ignore', isQuiet ? 'ignore' : 'inherit', 'inherit'];
	require('node:child_process').spawnSync(program, args, {stdio, windowsHide: true});
}`;

/** Starts jobs that outlive this process and hold none of its pipes open. Their output goes to a log. */
export async function startInBackground(jobs: readonly Job[]): Promise<void> {
	const file = backgroundLog();
	fs.mkdirSync(path.dirname(file), {recursive: true, mode: 0o700});
	if ((fs.statSync(file, {throwIfNoEntry: false})?.size ?? 0) > maxLogLength) fs.rmSync(file, {force: true});
	const log = fs.openSync(file, 'a', 0o600);
	try {
		const child = spawn(process.execPath, ['--eval', runner, JSON.stringify(jobs)], {
			detached: true,
			windowsHide: true,
			stdio: ['ignore', log, log],
		});
		await once(child, 'spawn');
		child.unref();
	} finally {
		fs.closeSync(log);
	}
}
