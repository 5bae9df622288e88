// The ONNX runtime is many times the size of dream, so it is an optional peer that the user installs.
import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import manifest from '../../package.json' with {type: 'json'};
import {errorCode} from '../support/errors.ts';
import {shellQuote} from '../support/text.ts';

const runtime = 'onnxruntime-node';

/** Looks for the package without loading its native library. */
export function isRuntimeInstalled(): boolean {
	try {
		import.meta.resolve(runtime);
		return true;
	} catch (error) {
		// A damaged copy counts as installed, so that loading it reports the cause.
		return errorCode(error) !== 'ERR_MODULE_NOT_FOUND';
	}
}

/** The command that puts the runtime where this copy of dream finds it. It works from any folder. */
export function runtimeInstallCommand(): string {
	// This code runs from a file directly in `dist/`.
	const packageFolder = path.resolve(fileURLToPath(new URL('..', import.meta.url)));
	return ['npm', ...installArguments(packageFolder)].map(shellQuote).join(' ');
}

/** The prefix is always given: npm's default may not be the one that dream was installed with. */
function installArguments(packageFolder: string): string[] {
	const modules = path.dirname(packageFolder);
	const isClone = path.basename(modules) !== 'node_modules';
	// A clone has it as a devDependency. Without `--no-save`, npm 10 rewrites the lockfile.
	if (isClone) return ['install', '--no-save', '--include=dev', '--prefix', packageFolder];

	const pinned = `${runtime}@${manifest.peerDependencies[runtime]}`;
	const owner = path.dirname(modules);
	const isInProject = fs.existsSync(path.join(owner, 'package.json'));
	if (isInProject) return ['install', '--save-exact', '--prefix', owner, pinned];

	// Global packages are in `<prefix>/lib/node_modules`, except on Windows, which has no `lib`.
	return ['install', '-g', '--prefix', process.platform === 'win32' ? owner : path.dirname(owner), pinned];
}
