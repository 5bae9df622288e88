import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {memoryFolderOf, slugOf} from '../../source/clients/claude/folders.ts';
import {kbsNear, knownKbs} from '../../source/clients/known-kbs.ts';
import {projectOf} from '../../source/clients/project.ts';
import {scratchFolder, writeFolder} from '../support/folders.ts';

afterEach(() => vi.unstubAllEnvs());

const memoryOf = folder => memoryFolderOf(projectOf(folder));
const usualMemoryOf = folder => path.join(process.env.HOME, '.claude/projects', slugOf(folder), 'memory');
const setting = folder => JSON.stringify({autoMemoryDirectory: folder});

test('a slug has a hyphen for each UTF-16 unit that is not a letter or digit', () => {
	expect(slugOf('/home/dev/my_app.v2/é😀')).toBe('-home-dev-my-app-v2----');
});

test('a slug is cut after 200 characters, and then tells paths apart by a hash', () => {
	const long = `/${'a'.repeat(199)}`;
	expect(slugOf(long)).toHaveLength(200);
	expect(slugOf(`${long}/b`)).toMatch(/^-a{199}-[a-z\d]{1,6}$/);
	expect(slugOf(`${long}/b`)).not.toBe(slugOf(`${long}_b`));
});

test('subfolders, symlinks and worktrees share the memory of the main repository', () => {
	const main = writeFolder({'src/a.ts': ''});
	const elsewhere = scratchFolder();
	const git = (...args) =>
		execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], {cwd: main, stdio: 'pipe'});
	git('init');
	git('commit', '--allow-empty', '-m', 'first');
	git('worktree', 'add', `${elsewhere}/tree`);
	fs.symlinkSync(`${main}/src`, `${elsewhere}/link`);
	for (const folder of [`${main}/src`, `${elsewhere}/tree`, `${elsewhere}/link`])
		expect(memoryOf(folder)).toBe(usualMemoryOf(main));
	expect(memoryOf(elsewhere)).toBe(usualMemoryOf(elsewhere));
});

test('a submodule has a memory of its own', () => {
	const main = writeFolder({'.git/modules/lib/HEAD': '', 'lib/.git': 'gitdir: ../.git/modules/lib\n'});
	expect(memoryOf(`${main}/lib`)).toBe(usualMemoryOf(`${main}/lib`));
});

test('CLAUDE_CONFIG_DIR moves the memory, and only with it can the project be given a name', () => {
	const project = scratchFolder();
	vi.stubEnv('CLAUDE_CODE_PROJECT_DIR_NAME', 'named');
	expect(memoryOf(project)).toBe(usualMemoryOf(project));
	vi.stubEnv('CLAUDE_CONFIG_DIR', '/config');
	expect(memoryOf(project)).toBe('/config/projects/named/memory');
	for (const name of ['my.app', '../up', 'a'.repeat(65)]) {
		vi.stubEnv('CLAUDE_CODE_PROJECT_DIR_NAME', name);
		expect(memoryOf(project)).toBe(`/config/projects/${slugOf(project)}/memory`);
	}
});

test.each([
	[{}, '/user'],
	[{'.claude/settings.json': setting('/project')}, '/project'],
	[{'.claude/settings.json': setting('/project'), '.claude/settings.local.json': setting('/local')}, '/local'],
	[{'.claude/settings.json': setting('~/kept')}, `${process.env.HOME}/kept`],
	[{'.claude/settings.json': setting('relative')}, '/user'],
	[{'.claude/settings.json': '{broken'}, '/user'],
])('autoMemoryDirectory in %j of a trusted project gives %s', (files, expected) => {
	const project = writeFolder(files);
	const trusted = JSON.stringify({projects: {[project]: {hasTrustDialogAccepted: true}}});
	vi.stubEnv('CLAUDE_CONFIG_DIR', writeFolder({'settings.json': setting('/user'), '.claude.json': trusted}));
	expect(memoryOf(project)).toBe(expected);
});

test("known KBs come nearest first: the tree's, Claude Code's, those above, subagents', the global one, others", () => {
	const top = writeFolder({
		'DREAM.md': '',
		'repo/.git/HEAD': '',
		'repo/api/memory/MEMORY.md': '',
		'repo/.claude/agent-memory/reviewer/MEMORY.md': '',
		'repo/.claude/agent-memory-local/tester/MEMORY.md': '',
	});
	const config = writeFolder({
		[`projects/${slugOf(`${top}/repo`)}/memory/a.md`]: '',
		'projects/other/memory/a.md': '',
		'agent-memory/planner/MEMORY.md': '',
	});
	const global = writeFolder({'a.md': ''});
	vi.stubEnv('CLAUDE_CONFIG_DIR', config);
	expect(knownKbs(projectOf(`${top}/repo/api`), global).map(kb => kb.path)).toEqual([
		`${top}/repo/api/memory`,
		`${config}/projects/${slugOf(`${top}/repo`)}/memory`,
		top,
		`${top}/repo/.claude/agent-memory/reviewer`,
		`${top}/repo/.claude/agent-memory-local/tester`,
		`${config}/agent-memory/planner`,
		global,
		`${config}/projects/other/memory`,
	]);
});

test('a lone MEMORY.md does not make a KB of a whole repository', () => {
	expect(kbsNear(projectOf(writeFolder({'.git/HEAD': '', 'MEMORY.md': '', 'docs/a.md': ''})))).toEqual([]);
});
