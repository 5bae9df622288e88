import fs from 'node:fs';
import {execa} from 'execa';
import {expect, test} from 'vitest';
import {shellQuote} from '../../source/support/text.ts';
import {claudeNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {eventually, newUser} from '../support/homes.ts';
import {entry} from '../support/run-dream.ts';
import {asOnPlatform, pretendPlatform} from './simulate.ts';

const settings = '.claude/settings.json';
const install = (user, ...args) => user.run(['install', ...args], {input: 'y\n', env: asOnPlatform('win32')});

test("with no shell, Claude Code's exit hook captures the transcript and runs a pass", async () => {
	const message = {role: 'user', content: 'Remember that the ferry leaves from pier 4.'};
	const user = newUser({'talk.jsonl': `${JSON.stringify({type: 'user', message})}\n`});
	const kb = writeFolder(claudeNote('fonts', 'Headings are set in Inter.'), `${user.home}/it's $mine`);
	await install(user, 'claude', '--auto', kb);

	const [{command, args}] = JSON.parse(user.read(settings)).hooks.SessionEnd[0].hooks;
	const input = JSON.stringify({hook_event_name: 'SessionEnd', transcript_path: `${user.home}/talk.jsonl`});
	await execa(command, args, {input, env: {HOME: user.home, PATH: scratchFolder()}});
	await eventually(() => user.read('.local/state/dream/background.log').includes('[dream --auto] kb='));
	expect(readFolder(kb)['MEMORY.md']).toContain('pier 4');
	expect(user.read('.local/state/dream/background.log')).not.toContain('Restore packet');
});

test('locked denies forgetting in PowerShell too, and --remove takes everything out', async () => {
	const user = newUser();
	await install(user, 'claude', '--policy', 'locked');
	expect(JSON.parse(user.read(settings)).permissions.deny).toEqual(
		expect.arrayContaining(['Bash(dream forget:*)', 'PowerShell(dream forget:*)']),
	);
	expect((await install(user, 'claude', '--policy', 'locked')).stdout).toContain('already installed');
	await install(user, 'claude', '--remove');
	expect(fs.existsSync(`${user.home}/${settings}`)).toBe(false);
});

test.each([
	['replaced', [], [{command: process.execPath, args: [entry, 'hook']}]],
	['removed', ['--remove'], []],
])("an earlier release's hook is %s, and the user's stays", async (_how, flags, own) => {
	const earlier = {type: 'command', command: String.raw`'C:\Program Files\nodejs\node.exe' 'C:\npm\dream.js' hook`};
	const theirs = {type: 'command', command: 'backup.exe', args: ['--then', 'dream', 'hook']};
	const user = newUser({[settings]: JSON.stringify({hooks: {PreCompact: [{hooks: [earlier]}, {hooks: [theirs]}]}})});
	await install(user, 'claude', ...flags);
	expect(JSON.parse(user.read(settings)).hooks.PreCompact.flatMap(({hooks}) => hooks)).toMatchObject([theirs, ...own]);
});

test("Codex's hook starts with a bare name, and is known again by its double quotes", async () => {
	const user = newUser({'a & b/MEMORY.md': ''});
	await install(user, 'codex', '../a & b');
	const [{command}] = JSON.parse(user.read('.codex/hooks.json')).hooks.PreCompact[0].hooks;
	expect(command).toMatch(/^node .*dream\.js"? hook ".*a & b"$/);
	await install(user, 'codex', '--remove');
	expect(fs.existsSync(`${user.home}/.codex/hooks.json`)).toBe(false);
});

test.each([
	['--run', '--run'],
	[String.raw`C:\Users\O'Neil\my notes`, String.raw`"C:\Users\O'Neil\my notes"`],
	['@team,a', '"@team,a"'],
	["$(calc)'s ’", "'$(calc)''s ’’'"],
	['D:\\', "'D:\\'"],
])('a hint gives %s as %s', (argument, quoted) => {
	pretendPlatform('win32');
	expect(shellQuote(argument)).toBe(quoted);
});
