import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {packetFile, savePacket} from '../../source/clients/transcript/packet-store.ts';
import {kbCacheFolder} from '../../source/support/user-folders.ts';
import {dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';

const resultsOf = kb => path.join(kbCacheFolder(kb), 'results');
const cachedText = kb => Object.values(readFolder(kbCacheFolder(kb))).join('\n');
const plan = async kb => (await dream(['--dry-run', '--offline', '--json', kb])).stdout;

const files = {
	...dreamNote('tech-zoo', 'The giraffe enclosure opens at nine.'),
	...dreamNote('tech-fonts', 'Headlines are set in Garamond.'),
};

test('another process plans the same from the cache, from a damaged one, and where none can be written', async () => {
	const kb = scratchFolder();
	fs.cpSync('fixtures/demo', kb, {recursive: true});
	const first = await plan(kb);
	expect(JSON.parse(first).proposals).not.toEqual([]);
	expect(await plan(kb)).toBe(first);

	const whole = readFolder(resultsOf(kb));
	const damaged = Object.entries(whole).map(([name, text]) => [name, text.replace(/\d(?=\D*$)/, '77')]);
	writeFolder(Object.fromEntries(damaged), resultsOf(kb));
	expect(await dream(['--dry-run', '--offline', '--json', kb])).toMatchObject({stdout: first, stderr: ''});
	expect(readFolder(resultsOf(kb))).toEqual(whole);

	fs.rmSync(resultsOf(kb), {recursive: true});
	fs.writeFileSync(resultsOf(kb), '');
	expect(await dream(['--dry-run', '--offline', '--json', kb])).toMatchObject({stdout: first, stderr: ''});
});

test('runs at the same time agree, and leave files that only their owner can read', async () => {
	const kb = writeFolder(files);
	const plans = await Promise.all([plan(kb), plan(kb), plan(kb)]);
	expect(new Set([...plans, await plan(kb)]).size).toBe(1);
	const modeOf = name => fs.statSync(path.join(resultsOf(kb), name)).mode & 0o777;
	expect(modeOf('.')).toBe(0o700);
	expect(new Set(fs.readdirSync(resultsOf(kb)).map(modeOf))).toEqual(new Set([0o600]));
});

test('the words of a note go when the note does, or when it turns out to hold a secret', async () => {
	const kb = writeFolder({...files, ...dreamNote('tech-router', 'Type `q7vx2mkw9z` at the prompt.')});
	await plan(kb);
	expect(cachedText(kb)).toContain('giraff');
	expect(cachedText(kb)).toContain('q7vx2mkw9z');

	fs.rmSync(path.join(kb, 'memory/tech-zoo.md'));
	writeFolder(dreamNote('tech-login', 'The password is `q7vx2mkw9z`.'), kb);
	await plan(kb);
	expect(cachedText(kb)).not.toMatch(/giraff|q7vx2mkw9z/);
	expect(cachedText(kb)).toContain('garamond');
});

test.each([
	[['forget', '--purge', 'giraffe enclosure'], 'y\n'],
	[['history', '--redact'], ''],
])('%s erases the cache and the restore packets', async (command, input) => {
	const kb = writeFolder(files);
	await dream(['--auto', '--offline', kb]);
	savePacket('session', 'When does the giraffe house open?');
	expect(cachedText(kb)).toContain('giraff');
	expect((await dream([...command, kb], {input})).exitCode).toBe(0);
	expect([kbCacheFolder(kb), packetFile('session')].filter(fs.existsSync)).toEqual([]);
});

describe('a KB with much unread text', () => {
	const password = 'Tr0ub4dor-zebra-91';
	const logs = Array.from({length: 50}, (_, log) => {
		const lines = Array.from({length: 200}, (_, line) => `Batch ${log}x${line} came back from the printer in order.`);
		return [`log-${log}.md`, `${lines.join('\n')}\n`];
	});
	const large = {
		...Object.fromEntries(logs),
		'database.md': `The database password is ${password}\n`,
		'backup.md': `Backups log in with ${password} at night.\n`,
	};

	/** Runs a pass with some code loaded first, in every thread. */
	async function planWith(kb, code) {
		const preload = path.join(writeFolder({'preload.cjs': code}), 'preload.cjs');
		const env = {NODE_OPTIONS: `--require ${JSON.stringify(preload)}`};
		const {stdout, stderr} = await dream(['--dry-run', '--offline', '--json', '--diff', kb], {env});
		expect(stdout).not.toContain(password);
		const redactions = JSON.parse(stdout).proposals.filter(({stage}) => stage === 'scope');
		return {redacted: redactions.flatMap(({notes}) => notes).sort(), stderr};
	}

	test('is searched for secrets by another thread, once', async () => {
		const kb = writeFolder(large);
		const spy = "process.on('worker', worker => worker.on('message', found => console.error(found.flat().length)));";
		expect(await planWith(kb, spy)).toEqual({redacted: ['backup.md', 'database.md'], stderr: '1'});
		expect(await planWith(kb, spy)).toEqual({redacted: ['backup.md', 'database.md'], stderr: ''});
	});

	test('is searched all the same if that thread fails', async () => {
		const fault = "if (!require('node:worker_threads').isMainThread) throw new Error('no threads');";
		expect(await planWith(writeFolder(large), fault)).toEqual({redacted: ['backup.md', 'database.md'], stderr: ''});
	});
});
