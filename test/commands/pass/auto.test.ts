import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {execaSync} from 'execa';
import {expect, test} from 'vitest';
import {claudeNote, dreamNote, readFolder, scratchFolder, writeFolder} from '../../support/folders.ts';
import {dream} from '../../support/run-dream.ts';
import {briefKb} from '../../support/sample-kbs.ts';

const auto = (kb, flags = [], TMPDIR = scratchFolder()) =>
	dream(['--auto', '--offline', ...flags, kb], {env: {TMPDIR}});
const remindersIn = kb => Object.values(readFolder(kb)).filter(text => text.includes('source: dream-auto'));
const runsOf = async kb => JSON.parse((await dream(['history', '--json', kb])).stdout).runs;

test('it applies what is safe, prints one line, leaves one reminder, and then changes nothing', async () => {
	const [kb, temporary] = [writeFolder(briefKb), scratchFolder()];
	expect(await auto(kb, [], temporary)).toMatchObject({
		stdout: `[dream --auto] kb=${kb} merged=1 pruned=2 conflicts_skipped=1`,
		exitCode: 0,
	});
	const after = readFolder(kb);
	expect((await auto(kb)).stdout).toBe(`[dream --auto] kb=${kb} merged=0 pruned=0 conflicts_skipped=1`);
	expect(readFolder(kb)).toEqual(after);
	expect([remindersIn(kb).length, (await runsOf(kb)).length, fs.readdirSync(temporary)]).toEqual([1, 1, []]);

	await dream([kb, '--offline'], {input: 'A\ny\n'});
	expect(remindersIn(kb)).toEqual([]);
	expect(readFolder(kb)['MEMORY.md']).not.toContain('reminder');
});

test('in the plain layout it changes no note, and hides the reminder', async () => {
	const files = {
		'a.md': 'We deploy to ECS.',
		'b.md': 'We deploy to Vercel.',
		'c.md': 'Tea is served at four.',
		'd.md': 'Tea is served at four.',
	};
	const kb = writeFolder(files);
	await auto(kb);
	expect(readFolder(kb)).toEqual(files);
	expect(fs.readFileSync(path.join(kb, '.dream/dream-auto-reminder.md'), 'utf8')).toContain('source: dream-auto');
});

test.each([
	['made with touch', '', 0, true],
	['over ten minutes old', '', 11, false],
	['of a dead process', JSON.stringify({pid: 2 ** 22 + 1, host: os.hostname()}), 0, false],
	['of another host', JSON.stringify({pid: 2 ** 22 + 1, host: 'elsewhere'}), 0, true],
])('a lock %s', async (_name, content, minutes, isSkipped) => {
	const [kb, temporary] = [writeFolder(briefKb), writeFolder({'dream_auto.lock': content})];
	const then = new Date(Date.now() - minutes * 60_000);
	fs.utimesSync(path.join(temporary, 'dream_auto.lock'), then, then);
	const {stdout, exitCode} = await auto(kb, [], temporary);
	expect([stdout === '[dream --auto] another run in progress — skipping.', exitCode]).toEqual([isSkipped, 0]);
	expect([fs.readdirSync(temporary).length === 1, 'memory/feedback-slides.md' in readFolder(kb)]).toEqual([
		isSkipped,
		isSkipped,
	]);
});

test('what the owner undid is not done again unattended', async () => {
	const kb = writeFolder(briefKb);
	await auto(kb);
	await dream(['undo', kb], {input: 'y\n'});
	expect(readFolder(kb)).toEqual(briefKb);
	expect((await auto(kb)).stdout).toContain('merged=0 pruned=0');
});

test('an empty folder is left as it is', async () => {
	const kb = scratchFolder();
	expect((await auto(kb)).exitCode).toBe(0);
	expect(fs.readdirSync(kb)).toEqual([]);
});

test('--commit commits only the files that were touched', async () => {
	const repository = writeFolder({
		...Object.fromEntries(Object.entries(briefKb).map(([name, text]) => [`kb/${name}`, text])),
		'code.txt': 'old',
	});
	const git = (...args) => execaSync('git', args, {cwd: repository}).stdout;
	for (const command of ['init', 'config user.name t', 'config user.email t@example.com', 'add .', 'commit -m first'])
		git(...command.split(' '));
	writeFolder({'code.txt': 'staged'}, repository);
	git('add', 'code.txt');
	await auto(path.join(repository, 'kb'), ['--commit']);
	expect(git('status', '--porcelain')).toBe('M  code.txt');
	expect(git('show', '--name-only', '--format=')).toContain('kb/memory/feedback-slides.md');
	expect(git('ls-files')).not.toContain('history');
});

test('twenty overlapping notes keep every name, and later runs change nothing', async () => {
	const names = [...'abcdefghijklmnopqrst'].map(letter => `Vendor${letter.toUpperCase()}x`);
	const body = name =>
		`Invoices are exported nightly to the finance share as spreadsheets for review. Ask ${name} about it.`;
	const kb = writeFolder(
		Object.assign({}, ...names.map(name => dreamNote(`project-${name.toLowerCase()}`, body(name)))),
	);
	await auto(kb);
	const after = readFolder(kb);
	expect(names.filter(name => !Object.values(after).join().includes(`Ask ${name} about it.`))).toEqual([]);
	await auto(kb);
	expect(readFolder(kb)).toEqual(after);
});

test('one merge in a curated index over 400 notes changes only its own line', async () => {
	const notes = Array.from({length: 400}, (_, n) =>
		claudeNote(`n${n}`, `Fact w${Math.max(n, 1)}a concerns w${Math.max(n, 1)}b.`, {description: 'A fact'}),
	);
	const index = `# Curated\n\n${Array.from({length: 150}, (_, n) => `- [N${n}](n${n}.md) — ${'a hand-written hook '.repeat(4)}\n`).join('')}`;
	const kb = writeFolder(Object.assign({'MEMORY.md': index}, ...notes));
	expect((await auto(kb)).stdout).toContain('merged=1 ');
	expect(readFolder(kb)['MEMORY.md']).toBe(index.replace(/- \[N1\].*\n/, ''));
});
