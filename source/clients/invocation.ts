import fs from 'node:fs';
import path from 'node:path';
import {realOrResolved, realPath} from '../support/files.ts';

/** A program and its arguments. */
export type Invocation = readonly [command: string, ...args: string[]];

/** Starts this very copy of dream, whatever the PATH is. */
export function currentInvocation(): Invocation {
	return [process.execPath, realOrResolved(process.argv[1] ?? '')];
}

/** For settings that must outlive an upgrade of Node: the bare name where that means this copy, outside npm's scripts. */
export function stableInvocation(): Invocation {
	const program = currentInvocation();
	const onPath = (process.env.PATH ?? '')
		.split(path.delimiter)
		.filter(folder => path.isAbsolute(folder) && path.basename(folder) !== '.bin')
		.map(folder => path.join(folder, 'dream'))
		.find(file => fs.existsSync(file));
	return onPath !== undefined && realPath(onPath) === program[1] ? ['dream'] : program;
}
