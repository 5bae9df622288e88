import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {githubToken} from '../support/notes.ts';
import {dream, planOf} from '../support/run-dream.ts';

const fact = 'The zebra enclosure opens at dawn.';
const files = {
	...dreamNote('project-zebra', fact),
	...dreamNote('project-stripes', 'Zebra stripes are counted yearly.', {pinned: true}),
	...dreamNote('user-map', 'See [[project-zebra|the pen]].'),
	'MEMORY.md': `- [Zebra](memory/project-zebra.md) — ${fact}\n`,
};
const forget = (kb, input, flags = []) => dream(['forget', 'zebra', kb, '--offline', ...flags], {input});
const everythingIn = kb =>
	fs
		.readdirSync(kb, {recursive: true})
		.map(name => path.join(kb, name))
		.filter(file => fs.statSync(file).isFile())
		.map(file => fs.readFileSync(file, 'utf8'))
		.join();

test('it asks about each match, best first, and takes index lines and links along', async () => {
	const kb = writeFolder(files);
	const {stdout} = await forget(kb, '\n\n');
	expect(stdout.split('\n').slice(0, 2)).toEqual([
		'[note:project-zebra.md] — "Zebra" [Y/n]',
		'[note:project-stripes.md] — "Stripes" [y/N]',
	]);
	const after = readFolder(kb);
	expect(Object.keys(after)).toEqual(['MEMORY.md', 'memory/project-stripes.md', 'memory/user-map.md']);
	expect([after['MEMORY.md'], after['memory/user-map.md'].endsWith('See the pen.\n')]).toEqual(['', true]);
});

test('the end of input means no, and a pinned note goes only with a yes', async () => {
	const kb = writeFolder(files);
	await forget(kb, '');
	expect(readFolder(kb)).toEqual(files);
	await forget(kb, 'n\ny\n');
	expect(Object.keys(readFolder(kb))).not.toContain('memory/project-stripes.md');
});

test('a forgotten sentence that turns up in the inbox again is held for a person', async () => {
	const kb = writeFolder(files);
	await forget(kb, 'y\n');
	expect(fs.readFileSync(path.join(kb, '.dream/decisions.json'), 'utf8')).not.toContain('enclosure');
	writeFolder({'raw/inbox/a.md': `- ${fact.toLowerCase()}\n- Penguins are fed at noon.\n`}, kb);
	await dream(['--auto', '--offline', kb]);
	expect(readFolder(kb)['raw/inbox/a.md']).toBe(`- ${fact.toLowerCase()}\n`);
	expect((await planOf(kb)).proposals).toMatchObject([{stage: 'inbox', trust: 'optional'}]);
});

test('--purge leaves no trace in history, even of a note that was removed before', async () => {
	for (const earlier of ['', 'y\n']) {
		const kb = writeFolder(files);
		await forget(kb, earlier);
		await forget(kb, earlier ? 'n\ny\n' : 'y\n', ['--purge']);
		expect(everythingIn(kb)).not.toContain('enclosure');
		expect((await dream(['history', kb])).exitCode).toBe(0);
	}
});

test('a secret is in no output, and history --redact erases it from history too', async () => {
	const kb = writeFolder({
		...dreamNote('tech-ci', `The runner logs in with ${githubToken}.`, {description: `Token ${githubToken}`}),
		...dreamNote('tech-ci-copy', `The runner logs in with ${githubToken}.`),
	});
	const outputs = [];
	for (const command of [
		'--dry-run --diff',
		'--dry-run --json',
		'check',
		'list',
		'search runner',
		'--auto',
		'history --run 1',
		'history --run 1 --json',
	]) {
		const {stdout, stderr} = await dream([...command.split(' '), kb]);
		outputs.push(stdout + stderr);
	}
	expect(outputs.filter(output => output.includes(githubToken.slice(4, 16)))).toEqual([]);
	expect(outputs.filter(output => output.includes('REDACTED')).length).toBeGreaterThan(3);
	expect(everythingIn(kb)).toContain(githubToken);
	await dream(['history', '--redact', kb]);
	expect(everythingIn(kb)).not.toContain(githubToken);
});

test('what else a note or an entry holds is shown before the question', async () => {
	const log = writeFolder(dreamNote('project-log', `- ${fact}\n- The boiler was serviced.\n- Anna moved to Leeds.`));
	expect((await forget(log, '')).stderr).toContain('also deletes "The boiler was serviced.", "Anna moved to Leeds."');
	expect((await forget(writeFolder(files), '')).stderr).not.toContain('also deletes');

	const home = writeFolder({
		'MEMORY.md': '- Wifi:\n  - SSID is zebra\n  - The router is in the hall\n- Tea is at five.\n',
	});
	expect((await forget(`${home}/MEMORY.md`, '')).stderr).toContain('also deletes "The router is in the hall"');
});
