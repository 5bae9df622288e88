import fs from 'node:fs';
import path from 'node:path';
import {execa} from 'execa';
import {parse as parseJson} from 'jsonc-parser';
import {parse as parseToml} from 'smol-toml';
import {describe, expect, test} from 'vitest';
import {receiptFile} from '../../source/clients/install/receipt.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';
import {dream, entry} from '../support/run-dream.ts';
import {madeUpToken} from '../support/transcripts.ts';

const [servers, settings, config] = ['.claude.json', '.claude/settings.json', '.codex/config.toml'];

const codexHooks = '.codex/hooks.json';

const lived = {
	[servers]: `{"numStartups":4,"mcpServers":{"other":{"command":"other","env":{"KEY":"${madeUpToken}"}}}}`,
	[settings]: [
		'\ufeff{',
		'\t// mine',
		'\t"permissions": {"allow": ["mcp__dream__read"], "ask": []},',
		'\t"hooks": {',
		'\t\t"PreCompact": [{"hooks": [{"type": "command", "command": "backup && dream hook"}]}] // last',
		'\t}',
		'}',
	].join('\r\n'),
	[config]: '# mine\nmodel = "small" # cheap\n\n[mcp_servers.other]\ncommand = "other"',
	[codexHooks]: '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "mine"}]}]}}',
};

const install = (user, ...args) => user.run(['install', ...args], {input: 'y\n'});
const filesOf = ({home}) => Object.entries(readFolder(home)).filter(([name]) => !name.startsWith('.local'));
const claudeSettings = user => parseJson(user.read(settings).replace('\ufeff', ''));

describe.each(['claude', 'codex'])('install %s', client => {
	test.each([
		['an empty home', {}],
		['settings that someone lives in', lived],
	])('in %s: twice changes nothing, and --remove gives back every byte', async (_, files) => {
		const user = newUser(files);
		const before = filesOf(user);
		const first = await install(user, client, '--auto');
		const installed = filesOf(user);
		expect(first.exitCode).toBe(0);
		expect(first.stdout).toMatch(/^\+.*dream[\s\S]*Apply\? \[Y\/n\]/m);
		expect(first.stdout).not.toContain(madeUpToken);
		expect(first.stderr).toMatch(/"ask" blocks a headless agent[\s\S]*cannot express/);
		expect(installed).not.toEqual(before);

		expect((await install(user, client, '--auto')).stdout).toContain('already installed');
		expect(filesOf(user)).toEqual(installed);
		await install(user, client, '--policy', 'locked');
		await install(user, client, '--remove');
		expect(filesOf(user)).toEqual(before);
	});

	test.each([
		[[], 'n\n'],
		[[], ''],
		[['--json'], 'y\n'],
	])('with %j and the input %j writes nothing', async (flags, input) => {
		const user = newUser(lived);
		const before = readFolder(user.home);
		expect((await user.run(['install', client, ...flags], {input})).exitCode).toBe(0);
		expect(readFolder(user.home)).toEqual(before);
	});
});

test("Claude Code gets the server, hooks and rules beside the user's own, after a backup", async () => {
	const user = newUser(lived);
	const {stderr} = await install(user, 'claude', '--policy', 'locked', '--auto');
	const {hooks, permissions} = claudeSettings(user);
	expect(JSON.parse(user.read(servers)).mcpServers.dream).toEqual({
		type: 'stdio',
		command: process.execPath,
		args: [entry, 'mcp'],
	});
	expect(hooks.PreCompact.map(group => group.hooks[0].command)).toEqual([
		'backup && dream hook',
		expect.stringMatching(/ hook --policy locked$/),
	]);
	expect(hooks.SessionStart[0].matcher).toBe('compact');
	expect(hooks.SessionEnd[0].hooks[0].command).toMatch(/ hook --auto/);
	expect(permissions.allow).toHaveLength(6);
	expect(permissions.deny).toEqual([
		'mcp__dream__remember',
		'mcp__dream__questions',
		'mcp__dream__answer',
		'mcp__dream__propose',
		'mcp__dream__apply',
		'Bash(dream forget:*)',
	]);

	expect(stderr).toContain('settings.json has comments');
	const backup = /Backed up as (.*settings.json)/.exec(stderr)[1];
	expect(fs.readFileSync(backup, 'utf8')).toBe(lived[settings]);
	expect(fs.statSync(backup).mode & 0o077).toBe(0);

	await install(user, 'claude', '--policy', 'open');
	expect(claudeSettings(user).permissions).toEqual({allow: expect.arrayContaining(permissions.deny), ask: []});
	expect(claudeSettings(user).hooks.SessionEnd).toBeUndefined();
});

test("Codex gets hooks within its limits, beside the user's own, after a backup", async () => {
	const user = newUser(lived);
	const {stderr} = await install(user, 'codex', '--auto');
	const handler = (end, limits) => ({type: 'command', command: `${process.execPath} ${entry} ${end}`, ...limits});
	expect(JSON.parse(user.read(codexHooks)).hooks).toEqual({
		PreCompact: [{hooks: [handler('hook', {timeout: 30})]}],
		SessionStart: [
			{hooks: [{type: 'command', command: 'mine'}]},
			{matcher: 'compact', hooks: [handler('hook', {timeout: 10, additionalContextLimit: 7500})]},
		],
		SessionEnd: [{hooks: [handler('hook --auto', {timeout: 3})]}],
	});
	expect(stderr).toContain('type /hooks');
	expect(fs.readFileSync(/Backed up as (.*hooks.json)/.exec(stderr)[1], 'utf8')).toBe(lived[codexHooks]);

	await install(user, 'codex');
	expect(JSON.parse(user.read(codexHooks)).hooks.SessionEnd).toBeUndefined();
});

test('an install in Codex from before it had hooks gains them and the variables, and can still be removed', async () => {
	const server = '[mcp_servers.dream]\ncommand = "dream"\nargs = ["mcp"]\nenv_vars = ["KB_DIR", "MINE"]\n';
	const home = writeFolder({[config]: server}, process.env.HOME);
	const file = path.join(home, config);
	writeFolder({[receiptFile(file)]: JSON.stringify({version: 1, file, added: ['the file']})}, '/');
	await dream(['install', 'codex'], {input: 'y\n'});
	expect(readFolder(home)[codexHooks]).toContain('PreCompact');
	expect(parseToml(readFolder(home)[config]).mcp_servers.dream.env_vars).toEqual(
		expect.arrayContaining(
			'MINE CODEX_HOME CLAUDE_CODE_PROJECT_DIR_NAME HF_HUB_CACHE HF_HUB_OFFLINE HF_ENDPOINT HTTPS_PROXY no_proxy'.split(
				' ',
			),
		),
	);
	await dream(['install', 'codex', '--remove'], {input: 'y\n'});
	expect(fs.readdirSync(path.dirname(file))).toEqual([]);
});

test('Codex keeps what the user has added since, through another policy and a removal', async () => {
	const user = newUser(lived);
	await install(user, 'codex');
	expect(parseToml(user.read(config)).mcp_servers.dream.tools.answer.approval_mode).toBe('prompt');
	const edited = user.read(config).replace('[mcp_servers.dream]\n', '$&startup_timeout_sec = 30 # slow disk\n');
	writeFolder({[config]: `${edited}\n\n# later\n[tui]\ntheme = "dark"\n`}, user.home);

	await install(user, 'codex', '--policy', 'locked');
	expect(parseToml(user.read(config)).mcp_servers.dream).toMatchObject({
		startup_timeout_sec: 30,
		disabled_tools: ['remember', 'questions', 'answer', 'propose', 'apply'],
	});
	await install(user, 'codex', '--remove');
	expect(user.read(config)).toBe(`${lived[config]}\n# slow disk\n\n# later\n[tui]\ntheme = "dark"\n`);
});

test('--remove keeps what Claude Code and the user have added since', async () => {
	const user = newUser();
	await install(user, 'claude');
	const changed = claudeSettings(user);
	changed.permissions.allow.push('Bash(ls)');
	changed.hooks.PreCompact[0].hooks.push({type: 'command', command: 'mine'});
	writeFolder({[settings]: JSON.stringify({...changed, model: 'small'})}, user.home);
	await install(user, 'claude', '--remove');
	expect(claudeSettings(user)).toEqual({
		hooks: {PreCompact: [{hooks: [{type: 'command', command: 'mine'}]}]},
		permissions: {allow: ['Bash(ls)']},
		model: 'small',
	});
});

test.each([
	['claude', settings, '{"hooks": []}', 'hooks is not an object'],
	['claude', settings, '{"permissions": {"allow": "all"}}', 'permissions.allow is not a list'],
	['claude', settings, '{\n"a": }', 'on line 2'],
	['claude', servers, '{"mcpServers": {"dream": {"command": "diary"}}}', 'another MCP server called dream'],
	['codex', config, 'mcp_servers = {other = {command = "x"}}', 'not written as [mcp_servers.<name>] tables'],
	['codex', config, 'model =', 'it is not TOML'],
	['codex', codexHooks, '{"hooks": {"PreCompact": {}}}', 'hooks.PreCompact is not a list'],
])('%s with %s as %j is told what to add, and nothing is written', async (client, file, text, reason) => {
	const user = newUser({[file]: text});
	const before = readFolder(user.home);
	const {stdout, stderr, exitCode} = await install(user, client);
	expect(exitCode).toBe(2);
	expect(stderr).toContain(reason);
	expect(stdout).toMatch(/Add to [\s\S]*"mcp"/);
	expect(readFolder(user.home)).toEqual(before);
});

test('an edit made while the question is open survives', async () => {
	const user = newUser({[servers]: '{}'});
	const running = execa(process.execPath, [entry, 'install', 'claude'], {env: {HOME: user.home}, reject: false});
	for await (const line of running.iterable({preserveNewlines: true})) {
		if (!line.includes('Apply?')) continue;
		writeFolder({[servers]: '{"edited":true}'}, user.home);
		running.stdin.end('y\n');
	}
	expect((await running).exitCode).toBe(1);
	expect(user.read(servers)).toBe('{"edited":true}');
});

test('a file that cannot be written leaves the other as it was', async () => {
	const user = newUser(lived);
	fs.chmodSync(path.join(user.home, settings), 0o444);
	expect(await install(user, 'claude')).toMatchObject({exitCode: 1, stderr: expect.stringContaining('read-only')});
	expect(user.read(servers)).toBe(lived[servers]);
});

test('it follows CLAUDE_CONFIG_DIR and symlinks, keeps the mode, and quotes a KB for the shell', async () => {
	const user = newUser({'dotfiles/settings.json': '{}\n', "it's; mine/MEMORY.md": '', 'work/keep': '', 'bin/keep': ''});
	const [real, link] = [`${user.home}/dotfiles/settings.json`, `${user.home}/work/settings.json`];
	fs.chmodSync(real, 0o640);
	fs.symlinkSync(real, link);
	fs.symlinkSync(entry, `${user.home}/bin/dream`);
	const options = {input: 'y\n', env: {CLAUDE_CONFIG_DIR: `${user.home}/work`, PATH: `${user.home}/bin`}};
	await user.run(['install', 'claude', "../it's; mine"], options);
	expect(parseJson(user.read('dotfiles/settings.json')).hooks.PreCompact[0].hooks[0].command).toBe(
		`dream hook '${user.home}/it'\\''s; mine'`,
	);
	expect(parseJson(user.read('work/.claude.json')).mcpServers.dream.command).toBe('dream');
	expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(real).mode & 0o777]).toEqual([true, 0o640]);
	await user.run(['install', 'claude', '--remove'], options);
	expect(user.read('dotfiles/settings.json')).toBe('{}\n');
});

test('a receipt of format 1 says what --remove takes', async () => {
	const home = writeFolder(
		{[settings]: '{"permissions": {"allow": ["mcp__dream__read"], "ask": ["mcp__dream__answer"]}}'},
		process.env.HOME,
	);
	fs.cpSync('fixtures/formats/install-receipt-1.json', receiptFile(path.join(home, settings)));
	await dream(['install', 'claude', '--remove'], {input: 'y\n'});
	expect(readFolder(home)[settings]).toBe('{"permissions": {"allow": ["mcp__dream__read"]}}');
});

test.each([
	['claude', '.claude/skills/dream-review/SKILL.md', '.claude.json'],
	['codex', '.agents/skills/dream-review/SKILL.md', '.codex/config.toml'],
])('%s gets the skill and the tool that applies, except when locked', async (client, skill, config) => {
	const user = newUser();
	await install(user, client);
	expect(user.read(skill)).toMatch(/^---\nname: dream-review\n/);
	expect(user.read(config)).toContain('--allow-apply');
	await install(user, client, '--policy', 'locked');
	expect(fs.existsSync(`${user.home}/${skill.replace('/SKILL.md', '')}`)).toBe(false);
	expect(user.read(config)).not.toContain('--allow-apply');
});

test("a skill of the user's that has the same name is left alone", async () => {
	const skill = '.claude/skills/dream-review/SKILL.md';
	const user = newUser({[skill]: 'Mine.\n'});
	expect((await user.run(['install', 'claude'], {input: 'y\n'})).stderr).toContain('another skill called dream-review');
	await user.run(['install', 'claude', '--remove'], {input: 'y\n'});
	expect(user.read(skill)).toBe('Mine.\n');
});
