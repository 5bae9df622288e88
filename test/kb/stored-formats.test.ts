// fixtures/formats/kb-1 was written by the first release: a prune, its undo, and a forget. It must never be regenerated.
import fs from 'node:fs';
import path from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {readUserConfig, userConfigPath} from '../../source/kb/user-config.ts';
import {readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream, planOf} from '../support/run-dream.ts';

function storedKb() {
	const kb = scratchFolder();
	fs.cpSync('fixtures/formats/kb-1', kb, {recursive: true});
	return kb;
}

test('version 1 of the config and state opens whole', () => {
	const {kb, files} = loadKb(storedKb());
	expect(kb.settings).toMatchObject({
		retention: new Map([['feedback', 90]]),
		vocabulary: ['team'],
		layout: 'dream',
		sync: 'git push',
		historyDays: null,
	});
	expect(JSON.parse(files.get(kb.statePath).text).processed).toEqual(['raw/spec.md']);
});

test("version 1 of the user's config opens whole", () => {
	fs.cpSync('fixtures/formats/user-config-1.yaml', userConfigPath());
	onTestFinished(() => fs.rmSync(userConfigPath()));
	expect(readUserConfig()).toEqual({
		version: 1,
		global: path.join(process.env.HOME, 'notes'),
		semantic: true,
		semantic_model: path.join(process.env.HOME, 'models/minilm'),
		agent: 'claude',
		model: 'haiku',
		timeout: 90,
		max_calls: 20,
		batch_tokens: 4000,
	});
});

test('version 1 of the decisions still holds: an undone prune needs a person, and a forgotten fact is held', async () => {
	const {proposals} = await planOf(writeFolder({'raw/inbox/a.md': 'The user drinks green tea.\n'}, storedKb()));
	expect(proposals.slice(0, 2)).toMatchObject([
		{stage: 'inbox', trust: 'optional'},
		{stage: 'prune', trust: 'likely'},
	]);
});

test('version 1 of history can be listed and undone', async () => {
	const kb = storedKb();
	const {runs} = JSON.parse((await dream(['history', '--json', kb])).stdout);
	expect(runs.map(({command, undone}) => [command, undone])).toEqual([
		['forget', false],
		['undo', false],
		['auto', true],
	]);
	await dream(['undo', kb], {input: 'y\n'});
	expect(readFolder(kb)['memory/user-tea.md']).toContain('The user drinks green tea.');
});
