import {describe, expect, test} from 'vitest';
import {claudeNote, readFolder, writeFolder} from '../support/folders.ts';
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

describe('a copy of a secret, with no label of its own,', () => {
	const password = ['Zq7v', 'Kx91', 'mTt'].join('');
	const files = {'a.md': `password: ${password}\n`, 'b.md': `The router takes ${password} at boot.\n`};
	const forget = (kb, query) => dream(['forget', '--plain', '--offline', query, kb], {input: 'y\n'});

	test.each([
		['a note still labels it', ['router']],
		['a later run took the label away', ['router', 'password']],
	])('is neither shown nor left in history when %s', async (_when, queries) => {
		const kb = writeFolder(files);
		for (const query of queries) await forget(kb, query);
		expect((await dream(['history', '--run', '1', kb])).stdout).toContain('takes [REDACTED] at boot');

		await dream(['history', '--redact', kb]);
		await dream(['undo', '--plain', '--run', '1', kb], {input: 'y\n'});
		expect(readFolder(kb)['b.md']).toBe('The router takes [REDACTED] at boot.\n');
	});
});
