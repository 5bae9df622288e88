// Makes this process behave as on another system, until the test ends.
import fs from 'node:fs';
import path from 'node:path';
import {onTestFinished} from 'vitest';

export function replace(object, key, value) {
	const original = Object.getOwnPropertyDescriptor(object, key);
	Object.defineProperty(object, key, {...original, value});
	onTestFinished(() => void Object.defineProperty(object, key, original));
}

export const pretendPlatform = name => replace(process, 'platform', name);

/** Any case of a name opens the file. As in Node, only the native `realpath` tells the case that is stored. */
export function ignoreCase() {
	const real = {...fs};
	const stored = file => {
		if (typeof file !== 'string' || file === path.dirname(file)) return file;
		const [folder, name] = [stored(path.dirname(file)), path.basename(file)];
		const names = real.existsSync(`${folder}/`) ? real.readdirSync(folder) : [];
		return path.join(folder, names.find(other => other.toLowerCase() === name.toLowerCase()) ?? name);
	};
	for (const call of ['access', 'appendFile', 'exists', 'lstat', 'mkdir', 'open', 'readdir', 'readFile', 'rm', 'stat'])
		replace(fs, `${call}Sync`, (file, ...rest) => real[`${call}Sync`](stored(file), ...rest));
	for (const call of ['linkSync', 'renameSync']) replace(fs, call, (from, to) => real[call](stored(from), stored(to)));
	const native = file => real.realpathSync(stored(file));
	const keepingCase = file => (native(file).toLowerCase() === file.toLowerCase() ? file : native(file));
	replace(fs, 'realpathSync', Object.assign(keepingCase, {native}));
}

/** The variables with which the built command takes itself to be on that platform. */
export const asOnPlatform = name => ({
	NODE_OPTIONS: `--import=data:text/javascript,Object.defineProperty(process,'platform',{value:'${name}'})`,
});
