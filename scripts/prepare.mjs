// Builds after `npm ci`, before `npm pack`, and inside npm's temporary clone for `npm install -g git+…`.
// In that last case npm's nested install inherits global mode (npm/cli issue 8440): it installs no compiler, and
// links the clone, which it is about to delete, into the global prefix. Both are put right here.
// package.json must have no `dependencies`: the outer install would unpack them through that link meanwhile.
import {execSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = fs.realpathSync(path.join(import.meta.dirname, '..'));

const prefix = process.env.npm_config_global_prefix ?? '';
const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/dream-kb');
const isTemporaryClone = path.basename(root).startsWith('git-clone');
if (
	isTemporaryClone &&
	fs.lstatSync(installed, {throwIfNoEntry: false})?.isSymbolicLink() &&
	fs.realpathSync(installed) === root
) {
	fs.unlinkSync(installed);
	fs.mkdirSync(installed);
}

if (!fs.existsSync(path.join(root, 'node_modules/esbuild'))) {
	execSync('npm ci --global=false --include=dev --ignore-scripts', {cwd: root, stdio: ['ignore', 2, 2]});
}
await import('./build.mjs');
