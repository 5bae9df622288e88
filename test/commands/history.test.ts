import {expect, test} from 'vitest';
import {claudeNote, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';

test('an original is masked where only another file of its run labelled the secret', async () => {
	const kb = writeFolder({
		...claudeNote('a', 'Grafana password: Otter93flint'),
		...claudeNote('b', 'Type Otter93flint at the prompt.'),
	});
	await dream(['--offline', kb], {input: 'y\n'});
	for (const flags of [
		['--note', 'b.md'],
		['--run', '1', '--json'],
	]) {
		const {stdout} = await dream(['history', ...flags, kb]);
		expect(stdout).toContain('Type [REDACTED] at the prompt.');
	}
});
