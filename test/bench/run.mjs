// Runs the benchmarks of speed, or those named as arguments, one after another. It fails if any misses its target.
import {spawnSync} from 'node:child_process';
import path from 'node:path';

const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : ['speed', 'not-due']) {
	const {status} = spawnSync(process.execPath, [path.join(import.meta.dirname, `${name}.mjs`)], {stdio: 'inherit'});
	if (status !== 0) process.exitCode = 1;
}
