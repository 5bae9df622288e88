// Plain JavaScript, because a child process loads it too.
import fs from 'node:fs';

const reads = ['access', 'lstat', 'stat', 'realpath', 'readdir', 'readFile', 'read'];
const writes = ['open', 'writeFile', 'appendFile', 'fchmod', 'futimes', 'fsync', 'close'];
const names = ['mkdir', 'rmdir', 'rm', 'unlink', 'rename', 'link'];

/**
 * Calls `onStep({number, call, args, perform})` before each file-system call in a folder, until the returned function is
 * called. It may throw in the call's place, or change `args`. Syncs are counted and not made, since no test cuts the power.
 */
export function watchSteps(folder, onStep) {
	const real = {...fs};
	const descriptors = new Set();
	let [number, isBusy] = [0, false];
	for (const call of [...reads, ...writes, ...names]) {
		const perform = call === 'fsync' ? () => {} : real[`${call}Sync`];
		fs[`${call}Sync`] = (...args) => {
			if (isBusy || !(descriptors.has(args[0]) || String(args[0]).startsWith(folder))) return perform(...args);
			isBusy = true;
			try {
				if (call === 'close') descriptors.delete(args[0]);
				onStep({number: ++number, call, args, perform, isRead: reads.includes(call)});
				const result = perform(...args);
				if (call === 'open') descriptors.add(result);
				return result;
			} finally {
				isBusy = false;
			}
		};
	}
	fs.realpathSync.native = real.realpathSync.native;
	return () => {
		for (const call of [...reads, ...writes, ...names]) fs[`${call}Sync`] = real[`${call}Sync`];
	};
}
