import path from 'node:path';
import {execa} from 'execa';

export const entry = path.resolve('dist/dream.js');

/** Runs the built command as a user would. It never throws: check `exitCode`. */
export function dream(args, {env = {}, cwd = process.env.HOME, ...options} = {}) {
	return execa(process.execPath, [entry, ...args], {
		input: '',
		cwd,
		env: {NO_COLOR: '1', ...env},
		reject: false,
		...options,
	});
}

export async function planOf(kb, flags = []) {
	const {stdout, stderr, exitCode} = await dream(['--dry-run', '--json', '--offline', ...flags, kb]);
	if (exitCode !== 0) throw new Error(stderr);
	return JSON.parse(stdout);
}
