import fs from 'node:fs';
import path from 'node:path';
import {execa} from 'execa';
import {expect, it, onTestFinished} from 'vitest';
import {openTerminal} from '../../scripts/terminal/open.mjs';
import {hubFolder} from '../../source/meaning/model.ts';
import {dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {realModel} from '../support/real-model.ts';
import {dream, entry} from '../support/run-dream.ts';
import {serve} from '../support/server.ts';

const kb = writeFolder({'DREAM.md': '', ...dreamNote('user-short-answers', 'Prefers short answers.')});
const search = ['search', 'keep replies brief', kb];
const globalFolder = 'lib/node_modules/dream-kb';

/** A copy of the build that has no runtime, in `folder` under a scratch prefix. */
function install(folder, files = {}) {
	const prefix = fs.realpathSync(writeFolder({[`${folder}/package.json`]: '{"type": "module"}', ...files}));
	const dist = path.join(prefix, folder, 'dist');
	fs.cpSync(path.dirname(entry), dist, {recursive: true});
	const program = path.join(dist, 'dream.js');
	const run = (args, env) => execa(process.execPath, [program, ...args], {env: {NO_COLOR: '1', ...env}});
	return {prefix, program, run};
}

const commandIn = text => /Install the runtime with: (.*)/.exec(text)?.[1];

it.each([
	['a global install', globalFolder, {}, 'npm install -g --prefix PREFIX onnxruntime-node@1.17.0'],
	['a clone', 'my dream', {}, "npm install --no-save --include=dev --prefix 'PREFIX/my dream'"],
	[
		'a project',
		'node_modules/dream-kb',
		{'package.json': '{}'},
		'npm install --save-exact --prefix PREFIX onnxruntime-node@1.17.0',
	],
])('names the command for %s, and downloads no model', async (_how, folder, files, command) => {
	const hub = await serve({});
	const {prefix, run} = install(folder, files);
	const {stderr} = await run([...search, '--semantic'], {HF_ENDPOINT: hub.url});
	expect(commandIn(stderr)).toBe(command.replace('PREFIX', prefix));
	expect(hub.requests).toEqual([]);
});

it('names the command in a --semantic pass, and goes on by words', async () => {
	const hub = await serve({});
	const {stderr} = await install(globalFolder).run(['--dry-run', '--semantic', kb], {HF_ENDPOINT: hub.url});
	expect(stderr).toMatch(/Comparing by words only: .* Install the runtime with: npm install -g /);
	expect(hub.requests).toEqual([]);
});

it('names the command at a terminal in place of offering the model', async () => {
	const {HOME, PATH} = process.env;
	const terminal = openTerminal([process.execPath, install(globalFolder).program, ...search], {
		columns: 80,
		rows: 24,
		env: {HOME, PATH},
	});
	onTestFinished(() => void terminal.kill('SIGKILL'));
	expect(await terminal.exit()).toBe(0);
	expect(terminal.scrollback()).toContain('Install the runtime with: npm install -g ');
	expect(terminal.scrollback()).not.toContain('[y/N]');
});

it('gives the cause, and downloads no model, when the runtime is installed but does not load', async () => {
	const hub = await serve({});
	const {run} = install(globalFolder, {'lib/node_modules/onnxruntime-node/index.js': 'throw new Error("no binary")'});
	const {stderr} = await run([...search, '--semantic'], {HF_ENDPOINT: hub.url});
	expect(stderr).toContain('onnxruntime-node cannot be loaded (no binary)');
	expect(hub.requests).toEqual([]);
});

it('names the command after an upgrade removed the runtime, and keeps the model and its vectors', async context => {
	await realModel(context);
	const hub = await serve({});
	const env = {XDG_CACHE_HOME: scratchFolder(), HF_ENDPOINT: hub.url};
	const stored = () => [hubFolder(), env.XDG_CACHE_HOME].map(folder => readFolder(folder, 'latin1'));
	expect((await dream(search, {env})).stdout).toContain('user-short-answers.md');
	const before = stored();
	expect(Object.keys(before[1])).toContainEqual(expect.stringMatching(/vectors\.bin$/));

	const {prefix, run} = install(globalFolder);
	const {stderr} = await run(search, env);
	expect(stderr).toContain('the embedding model is here, but its runtime is not installed');
	expect(commandIn(stderr)).toBe(`npm install -g --prefix ${prefix} onnxruntime-node@1.17.0`);

	fs.symlinkSync(path.resolve('node_modules/onnxruntime-node'), path.join(prefix, 'lib/node_modules/onnxruntime-node'));
	expect((await run(search, env)).stdout).toContain('user-short-answers.md');
	expect(stored()).toEqual(before);
	expect(hub.requests).toEqual([]);
});
