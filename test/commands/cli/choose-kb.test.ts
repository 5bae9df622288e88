import {expect, test} from 'vitest';
import {claudeNote, writeFolder} from '../../support/folders.ts';
import {newUser} from '../../support/homes.ts';
import {inTerminal, keys} from '../../support/terminal.ts';

function userWithMemory() {
	const user = newUser({'Mine/MEMORY.md': '', 'Mine/typed.md': 'By hand.'});
	writeFolder(claudeNote('fonts', 'Headings are set in Inter.'), user.memory);
	const open = args => inTerminal(args, {columns: 200, env: {HOME: user.home}, shell: 'cd ~/project && "$@"'});
	return {...user, open};
}

test('with nobody to ask it exits 2, and names the folders that it found', async () => {
	const {run, memory} = userWithMemory();
	expect(await run([], {input: '1\n'})).toMatchObject({
		exitCode: 2,
		stdout: '',
		stderr: expect.stringContaining(memory),
	});
});

test('--auto never asks, even at a terminal', async () => {
	expect(await userWithMemory().open(['--auto']).exit()).toBe(2);
});

test("--scope project is Claude Code's memory of the repository, whatever $KB_DIR says", async () => {
	const {run, memory, project, home} = userWithMemory();
	const {stdout} = await run(['list', '--json', '--scope', 'project'], {
		cwd: `${project}/src`,
		env: {KB_DIR: `${home}/Mine`},
	});
	expect(JSON.parse(stdout).kb).toBe(memory);
});

test.each([
	['project', /has no agent memory[\s\S]*agent-memory\/reviewer/],
	['global', /names no global KB/],
	['default', /KB_DIR, which is not set/],
])('--scope %s with no such KB exits 2', async (scope, message) => {
	const user = newUser({'project/.claude/agent-memory/reviewer/MEMORY.md': ''});
	expect(await user.run(['list', '--scope', scope])).toMatchObject({
		exitCode: 2,
		stderr: expect.stringMatching(message),
	});
});

test('a terminal gets the picker', async () => {
	const terminal = userWithMemory().open(['list']);
	await terminal.see("Claude Code's memory of this project");
	terminal.press(keys.enter);
	expect(await terminal.exit()).toBe(0);
	expect(terminal.scrollback()).toContain('fonts.md');
});

test.each([
	['1\r', '"notes": 1'],
	['~/Mine\r', '/Mine"'],
	['\x04', 'Cancelled. No changes made.'],
])('--plain asks for a number or a path: %j', async (typed, expected) => {
	const terminal = userWithMemory().open(['--plain', '--dry-run', '--json']);
	await terminal.see('A number or a path');
	terminal.press(typed);
	expect(await terminal.exit()).toBe(0);
	expect(terminal.scrollback()).toContain(expected);
});
