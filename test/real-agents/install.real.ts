import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {execa} from 'execa';
import {expect, test} from 'vitest';
import {asOnPlatform} from '../platforms/simulate.ts';
import {claudeNote, readFolder, writeFolder} from '../support/folders.ts';
import {eventually, newUser} from '../support/homes.ts';
import {startMockApi} from './mock-api.ts';
import {environmentFor} from './programs.ts';

const request = 'Remember that the staging database listens on port 5433. Then fix the login test.';

async function userWithAgents(files) {
	const user = newUser(files);
	const mock = await startMockApi(() => '<summary>Some work was done.</summary>');
	const env = environmentFor(mock, user.home);
	const agent = (program, args, options) =>
		execa(program, args, {cwd: user.project, input: '', timeout: 90_000, ...options, env: {...env, ...options?.env}});
	const install = async (...args) => (await user.run(['install', ...args], {input: 'y\n'})).stdout;
	return {...user, mock, env, agent, install, sent: () => JSON.stringify(mock.requests.at(-1))};
}

test('Claude Code lists the server, heeds the policy, and has its earlier settings after --remove', async () => {
	const settings = '{\n    "permissions": {"allow": ["Bash(ls)"]},\n    "cleanupPeriodDays": 9\n}\n';
	const {agent, install, read, sent} = await userWithAgents({'.claude/settings.json': settings});
	await agent('claude', ['mcp', 'add', '--scope', 'user', 'other', '--', 'node', '-e', '0']);
	const {mcpServers} = JSON.parse(read('.claude.json'));

	await install('claude', '--policy', 'locked');
	expect((await agent('claude', ['mcp', 'list'])).stdout).toMatch(/^dream: .* mcp /m);
	await agent('claude', ['-p', 'Hello']);
	expect(sent()).toContain('mcp__dream__search');
	expect(sent()).not.toContain('mcp__dream__remember');
	expect(await install('claude', '--policy', 'locked')).toContain('already installed');

	await install('claude', '--remove');
	expect(read('.claude/settings.json')).toBe(settings);
	expect(JSON.parse(read('.claude.json')).mcpServers).toEqual(mcpServers);
	expect((await agent('claude', ['mcp', 'list'])).stdout).not.toContain('dream:');
});

test.each(['linux', 'win32'])(
	'Claude Code fires the hooks for %s around a compaction, and the packet reaches the model',
	async platform => {
		const {agent, run, memory, sent} = await userWithAgents();
		await run(['install', 'claude'], {input: 'y\n', env: asOnPlatform(platform)});
		await agent('claude', ['-p', request]);
		await agent('claude', ['-p', '--continue', '/compact']);
		expect(Object.values(readFolder(`${memory}/.dream/inbox`))).toEqual([
			'The staging database listens on port 5433.\n',
		]);
		await agent('claude', ['-p', '--continue', 'Go on']);
		expect(sent()).toMatch(/# Restore packet.*- Remember that the staging/);
	},
);

test('with --auto, what one session of Claude Code was told is in the index that the next one loads', async () => {
	const {agent, install, home, sent} = await userWithAgents();
	await install('claude', '--auto');
	await agent('claude', ['-p', request]);
	const log = path.join(home, '.local/state/dream/background.log');
	await eventually(() => fs.readFileSync(log, 'utf8').includes('[dream --auto] kb='));
	await agent('claude', ['-p', 'Hello']);
	expect(sent()).toContain('listens on port 5433');
	await eventually(() => fs.readFileSync(log, 'utf8').includes('not due yet'));
});

const git = (cwd, ...args) =>
	execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], {cwd, stdio: 'pipe'});
const memorySetting = folder => JSON.stringify({autoMemoryDirectory: folder});

/** `claude -p` never asks for trust, without which dream does not follow a project's settings out of it. */
function trust(home, project) {
	writeFolder(
		{'.claude.json': JSON.stringify({projects: {[`${home}/${project}`]: {hasTrustDialogAccepted: true}}})},
		home,
	);
}

function addWorktree(home) {
	git(home, 'init', 'main');
	git(`${home}/main`, 'commit', '--allow-empty', '-m', 'first');
	git(`${home}/main`, 'worktree', 'add', '../tree');
	return `${home}/tree`;
}

test.each([
	['a worktree', home => ({cwd: addWorktree(home)})],
	[
		'the local settings of the main tree, in a worktree',
		home => {
			writeFolder({'main/.claude/settings.local.json': memorySetting('~/local')}, home);
			trust(home, 'main');
			return {cwd: addWorktree(home)};
		},
	],
	['a long path', home => ({cwd: writeFolder({a: ''}, path.join(home, 'é😀', 'long_name.'.repeat(22)))})],
	['a decomposed accent', home => ({cwd: writeFolder({a: ''}, path.join(home, 'cafe\u0301'))})],
	['CLAUDE_CONFIG_DIR', home => ({env: {CLAUDE_CONFIG_DIR: `${home}/config`}})],
	[
		'autoMemoryDirectory',
		home => {
			const files = {'.claude/settings.json': '~/user', 'project/.claude/settings.local.json': '~/local'};
			for (const [name, folder] of Object.entries(files)) writeFolder({[name]: memorySetting(folder)}, home);
			trust(home, 'project');
			return {};
		},
	],
])("--scope project finds Claude Code's own folder with %s", async (_, arrange) => {
	const {agent, run, home, sent} = await userWithAgents();
	const options = arrange(home);
	await agent('claude', ['-p', 'Hello'], options);
	const {kb} = JSON.parse((await run(['list', '--json', '--scope', 'project'], options)).stdout);
	expect(sent()).toContain(`${kb}/`);
});

test('Codex lists the server, heeds the policy, and has its earlier settings after --remove', async () => {
	const config = '# mine\nmodel_reasoning_effort = "low" # cheap\n';
	const {agent, install, read, memory, mock, sent} = await userWithAgents({'.codex/config.toml': config});
	writeFolder(claudeNote('fonts', 'Headings are set in Inter.'), memory);
	await install('codex', '--policy', 'locked');
	expect(JSON.parse((await agent('codex', ['mcp', 'list', '--json'])).stdout)).toMatchObject([
		{name: 'dream', enabled: true},
	]);
	expect(JSON.parse((await agent('codex', ['mcp', 'get', 'dream', '--json'])).stdout).disabled_tools).toContain(
		'remember',
	);
	await agent('codex', [
		'exec',
		'--strict-config',
		'--skip-git-repo-check',
		'-c',
		`openai_base_url="${mock.origin}/v1"`,
		'Hello',
	]);
	expect(sent()).toContain('mcp__dream');
	expect(await install('codex', '--policy', 'locked')).toContain('already installed');

	await install('codex', '--remove');
	expect(read('.codex/config.toml')).toBe(config);
	expect(JSON.parse((await agent('codex', ['mcp', 'list', '--json'])).stdout)).toEqual([]);
});

test("capture reads Codex's own transcript", async () => {
	const {agent, run, home, mock} = await userWithAgents({'.codex/config.toml': ''});
	const kb = writeFolder(claudeNote('fonts', 'Headings are set in Inter.'));
	await agent('codex', ['exec', '--skip-git-repo-check', '-c', `openai_base_url="${mock.origin}/v1"`, request]);
	const [transcript] = Object.keys(readFolder(`${home}/.codex/sessions`));
	await run(['capture', `${home}/.codex/sessions/${transcript}`, kb]);
	expect(Object.values(readFolder(`${kb}/.dream/inbox`))).toEqual(['The staging database listens on port 5433.\n']);
});

test('Codex fires the hooks, and what it was told becomes a note after it exits', async () => {
	const {agent, install, home, mock, sent} = await userWithAgents({'.codex/config.toml': ''});
	const kb = writeFolder(claudeNote('fonts', 'Headings are set in Inter.'));
	await install('codex', kb, '--auto');
	await approveCodexHooks(agent, home);
	const exec = ['exec', '--skip-git-repo-check', '-c', `openai_base_url="${mock.origin}/v1"`];
	await agent('codex', [...exec, request]);
	await eventually(() => Object.values(readFolder(kb)).join().includes('listens on port 5433'));

	// Enough for a packet that is over Codex's default limit.
	const long = '请把数据库备份到第二个机房。'.repeat(110);
	const resume = [...exec, 'resume', '--last'];
	for (let turn = 0; turn < 7; turn++) await agent('codex', [...resume, `${turn} ${long}`]);
	// A turn of the mock takes more tokens than this, so the next one starts with a compaction.
	await agent('codex', [...exec, '-c', 'model_auto_compact_token_limit=500', 'resume', '--last', 'Go on']);
	expect(sent()).toMatch(/# Restore packet.*- 5 请.*- Remember that the staging/);
	expect(sent()).not.toContain('Full hook output saved');
});

/** Stores the approval that /hooks would. */
async function approveCodexHooks(agent, home) {
	const server = agent('codex', ['app-server'], {input: undefined});
	const send = message => server.stdin.write(`${JSON.stringify(message)}\n`);
	send({id: 1, method: 'initialize', params: {clientInfo: {name: 'test', version: '1'}}});
	for await (const line of server) {
		const {id, result} = JSON.parse(line);
		if (id === 1) send({id: 2, method: 'hooks/list', params: {}});
		if (id !== 2) continue;
		const [{hooks, warnings}] = result.data;
		expect([hooks.length, warnings]).toEqual([3, []]);
		for (const {key, currentHash} of hooks)
			fs.appendFileSync(`${home}/.codex/config.toml`, `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
		server.stdin.end();
	}
}
