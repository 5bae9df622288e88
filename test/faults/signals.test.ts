// The real command, really signalled. Each kill costs two processes, so this takes a sample of the steps unless
// DREAM_TEST_EVERY_STEP is set; every-step.test.ts takes them all in one process.
import fs from 'node:fs';
import path from 'node:path';
import {expect, it} from 'vitest';
import {scratchFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {messyKb, recover, reset, stateOf} from './support.ts';

const preload = path.resolve('test/faults/signal-at-step.mjs');

it.each([
	['SIGKILL', 'a pass', 8],
	['SIGKILL', 'an undo', 5],
	['SIGTERM', 'a pass', 3],
	['SIGHUP', 'an undo', 3],
])(
	'%s during %s leaves the old state or the new one',
	async (signal, what, samples) => {
		const [root, start, temporary] = [scratchFolder(), scratchFolder(), scratchFolder()];
		const run = (args, fault) =>
			dream([...args, root], {
				input: 'y\n',
				env: {
					TMPDIR: temporary,
					NODE_OPTIONS: `--import ${JSON.stringify(preload)}`,
					DREAM_TEST_FAULT: JSON.stringify({folder: root, ...fault}),
				},
			});
		const pass = ['--auto', '--offline'];
		const command = what === 'a pass' ? pass : ['undo'];
		reset(root, messyKb);
		if (command !== pass) await run(pass);
		fs.cpSync(root, start, {recursive: true, preserveTimestamps: true});
		const before = stateOf(root);
		const steps = Number((await run(command)).stderr.split('\n').at(-1));
		const after = stateOf(root);
		expect(after).not.toEqual(before);

		const stride = process.env.DREAM_TEST_EVERY_STEP ? 1 : Math.ceil(steps / samples);
		for (let step = steps; step > 0; step -= stride) {
			fs.rmSync(root, {recursive: true});
			fs.cpSync(start, root, {recursive: true, preserveTimestamps: true});
			const result = await run(command, {step, signal});
			if (signal === 'SIGKILL') {
				expect(result.signal).toBe(signal);
				await recover(root);
			} else {
				expect(fs.readdirSync(temporary)).toEqual([]);
			}
			expect([before, after], `step ${step}`).toContainEqual(stateOf(root));
		}
		// A killed run's lock does not hold up the next one.
		expect((await run(pass)).stdout).toContain('merged=');
	},
	600_000,
);
