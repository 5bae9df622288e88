// The adapters for Claude Code and Codex, against stand-ins that replay what the real programs printed.

import fs from 'node:fs';
import path from 'node:path';
import {afterEach, describe, expect, test, vi} from 'vitest';
import {stderrFrontend} from '../../commands/cli/frontend.ts';
import {AgentError} from '../../source/judge/agent-error.ts';
import {chooseAgent} from '../../source/judge/agents/choose.ts';
import {userConfigPath} from '../../source/kb/user-config.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {decidedIn} from '../../source/pass/plan.ts';
import {openPass} from '../../source/run/open-pass.ts';
import {writeFolder} from '../support/folders.ts';
import {recorded} from '../support/judges/scripted.mjs';
import {auditOf, billing, scriptedJudge} from '../support/judges/scripted-judge.ts';

afterEach(() => {
	vi.unstubAllEnvs();
	fs.rmSync(userConfigPath(), {force: true});
});

function install(name, script) {
	const program = scriptedJudge(script, name);
	vi.stubEnv('PATH', program.env.PATH);
	if (name === 'codex') vi.stubEnv('CODEX_API_KEY', 'made-up-key');
	return program;
}

async function open(flags, signal) {
	const notices = [];
	const listener = {onProgress() {}, onNotice: notice => notices.push(notice), signal};
	const planner = await openPass(writeFolder(billing.files), flags, {...stderrFrontend, ...listener});
	return {notices, plan: () => planner.plan({decide: takeTicked})};
}

test.each([
	['claude', {}, 'claude (sonnet)', '$0.0001'],
	['claude', {isVerbose: true}, 'claude (sonnet)', '$0.0001'],
	['codex', {}, 'codex (gpt-6-luna)', 'cost not reported'],
])('%s %j answers, and is called in the first plan only', async (agent, script, author, cost) => {
	const program = install(agent, {...script, rules: [auditOf([billing.correction])]});
	const {plan, notices} = await open({agent});
	expect(decidedIn(await plan())[0]).toMatchObject({proposal: {stage: 'correct', author}});
	await plan();
	expect(program.calls()).toHaveLength(1);
	expect(notices.at(-1)).toBe(`${author}: 1 call, 1,000 tokens in, 50 out, ${cost}.`);
});

test.each([
	['claude', 'nologin', 'Not logged in'],
	['claude', 'e429', 'Request rejected (429)'],
	['claude', 'e500', 'API Error: 500'],
	['claude', 'prose', 'did not answer with the JSON that was asked for: "They are the same."'],
	['claude', 'badout', 'Failed to provide valid structured output'],
	['claude', 'maxturns', 'maximum number of turns'],
	['claude', 'budget', 'maximum budget'],
	['claude', 'ok', 'did not answer with the JSON'],
	['codex', 'prose', 'did not answer with the JSON that was asked for: "not json"'],
	['codex', '429', '429 Too Many Requests'],
	['codex', '500', 'high demand'],
	['codex', 'nokey', '401 Unauthorized'],
])('%s fails on its "%s" result, and planning again goes on without it', async (agent, result, message) => {
	const program = install(agent, {replays: recorded(agent)[result]});
	const {plan} = await open({agent});
	const error = await plan().catch(thrown => thrown);
	expect(error).toBeInstanceOf(AgentError);
	expect(error.message).toContain(message);
	expect(decidedIn(await plan())).toEqual([]);
	expect(program.calls()).toHaveLength(1);
});

test.each(['claude', 'codex'])('%s that does not know a flag is quoted', async agent => {
	install(agent, {replays: {exit: 2, stderr: 'error: unknown option\n'}});
	await expect((await open({agent})).plan()).rejects.toThrow(
		'gave no result: it exited with status 2: error: unknown option',
	);
});

test('each agent gets its own key and no other', async () => {
	vi.stubEnv('ANTHROPIC_API_KEY', 'made-up-key');
	const [claude, codex] = [install('claude'), install('codex')];
	for (const agent of ['claude', 'codex']) await (await open({agent, maxCalls: 1})).plan();
	const keysOf = program => Object.keys(program.calls()[0].env).filter(name => name.endsWith('_KEY'));
	expect([keysOf(claude), keysOf(codex)]).toEqual([['ANTHROPIC_API_KEY'], ['CODEX_API_KEY']]);
	expect(claude.calls()[0].env.CLAUDE_CODE_DISABLE_ATTACHMENTS).toBe('1');
	expect(codex.calls()[0].env.CODEX_HOME).toBe(path.dirname(codex.calls()[0].cwd));
});

describe("claude keeps the user's set-up", () => {
	async function passedOf(names) {
		const claude = install('claude');
		for (const name of names) vi.stubEnv(name, 'made-up');
		await (await open({agent: 'claude', maxCalls: 1})).plan();
		return names.filter(name => name in claude.calls()[0].env);
	}
	const credentials = ['AWS_PROFILE', 'AZURE_CLIENT_ID', 'GOOGLE_CLOUD_PROJECT'];

	test.each([
		['CLAUDE_CODE_USE_BEDROCK', 'AWS_PROFILE'],
		['CLAUDE_CODE_USE_MANTLE', 'AWS_PROFILE'],
		['CLAUDE_CODE_USE_ANTHROPIC_AWS', 'AWS_PROFILE'],
		['CLAUDE_CODE_USE_FOUNDRY', 'AZURE_CLIENT_ID'],
		['CLAUDE_CODE_USE_VERTEX', 'GOOGLE_CLOUD_PROJECT'],
	])("under %s, with %s and no other cloud's variables", async (cloud, credential) => {
		expect(await passedOf([cloud, ...credentials])).toEqual([cloud, credential]);
	});

	test('for a gateway, with no credentials of a cloud', async () => {
		const names = [
			'SKIP_FOUNDRY_AUTH',
			'CLIENT_CERT',
			'CLIENT_KEY',
			'CLIENT_KEY_PASSPHRASE',
			'DISABLE_EXPERIMENTAL_BETAS',
			'GIT_BASH_PATH',
			'MAX_OUTPUT_TOKENS',
		].map(name => `CLAUDE_CODE_${name}`);
		expect(await passedOf([...names, ...credentials])).toEqual(names);
	});
});

describe('a long answer', () => {
	const cut = '{"answers":[{"id":"q1","answer":{"corrections":[{"old":"a"},{"old":"b';
	const cutResult = `{"type":"result","is_error":false,"structured_output":${cut}`;
	const claudeSaying = fields => ({stdout: {type: 'result', is_error: false, ...fields}});
	const codexMessage = {type: 'item.completed', item: {type: 'agent_message', text: cut}};

	async function call(name, replays) {
		install(name, {replays});
		const {agent} = await chooseAgent({agent: name === 'judge' ? 'exec:judge' : name}, {});
		return agent.call({system: 'Rules.', prompt: 'Task.', schema: {}}, new AbortController().signal);
	}

	test.each([
		['judge', '--show-prompt', {stdout: cut}, cut],
		['judge', 'status 1: Out of memory', {stdout: cut, exit: 1, stderr: 'Out of memory'}, cut],
		['claude', 'CLAUDE_CODE_MAX_OUTPUT_TOKENS', claudeSaying({result: cut}), cut],
		['claude', 'stopped early', {stdout: cutResult}, cutResult],
		['codex', 'batch_tokens', {stdout: [codexMessage, {type: 'turn.completed'}]}, cut],
		['codex', 'batch_tokens', {stdout: [codexMessage, {type: 'turn.failed'}], exit: 1}, cut],
	])('that %s cuts short is handed on, with the hint "%s"', async (name, hint, replays, text) => {
		expect(await call(name, replays)).toEqual({
			text,
			usage: expect.anything(),
			isCutShort: true,
			hint: expect.stringContaining(hint),
		});
	});

	test('that claude withholds is an error which names the limit', async () => {
		const result = "API Error: Claude's response exceeded the 32000 output token maximum.";
		await expect(call('claude', claudeSaying({is_error: true, result}))).rejects.toMatchObject({
			hint: expect.stringContaining('CLAUDE_CODE_MAX_OUTPUT_TOKENS'),
		});
	});

	test('that claude gives as text is read', async () => {
		expect((await call('claude', claudeSaying({result: 'Here: {"answers":[]}'}))).json).toEqual({answers: []});
	});
});

test('codex is not run with a model whose tools cannot be taken away', async () => {
	const codex = install('codex');
	await expect((await open({agent: 'codex', model: 'unlisted'})).plan()).rejects.toThrow(
		'cannot run unlisted without tools',
	);
	expect(codex.calls()).toEqual([]);
});

test("the listener's signal ends a call", async () => {
	const [claude, stop] = [install('claude', {hangs: true}), new AbortController()];
	const planning = (await open({agent: 'claude'}, stop.signal)).plan();
	await vi.waitFor(() => expect(claude.calls()).toHaveLength(1), 60_000);
	stop.abort(new Error('quit'));
	await expect(planning).rejects.toThrow('quit');
});

describe('the default agent', () => {
	test('is the first that is ready', async () => {
		install('codex');
		const claude = install('claude');
		expect((await open({agent: 'default'})).notices).toEqual([
			'The agent is claude, because it is installed and logged in.',
		]);
		claude.rewrite({isLoggedOut: true});
		expect((await open({agent: 'default'})).notices[0]).toContain('The agent is codex');
	});

	test("is the config's, with its model and limits", async () => {
		const claude = install('claude');
		writeFolder({[userConfigPath()]: 'agent: claude\nmodel: opus\nmax_calls: 1\n'}, '/');
		const {plan, notices} = await open({agent: 'default'});
		await plan();
		expect(notices[0]).toContain('config.yaml names it');
		expect(claude.calls().map(({args}) => args[args.indexOf('--model') + 1])).toEqual(['opus']);
	});

	test('is sent no note that is too long for one call', async () => {
		const claude = install('claude');
		writeFolder({[userConfigPath()]: 'agent: claude\nbatch_tokens: 10\n'}, '/');
		const {plan, notices} = await open({agent: 'default'});
		await plan();
		expect(notices[1]).toContain('Too long for one call: 3 questions (1 pair, 2 note)');
		expect(claude.calls()).toEqual([]);
	});
});

test.each([
	[{agent: 'default'}, 'no agent is ready'],
	[{agent: 'claude'}, 'claude is not on the PATH'],
	[{agent: 'claude', offline: true}, '--offline rules out claude'],
	[{agent: 'https://api.example.com/v1', offline: true}, '--offline rules out api.example.com'],
	[{agent: 'http://me:word@127.0.0.1/v1'}, 'the URL holds a login'],
	[{agent: 'http://127.0.0.1/v1', model: 'big:120b-cloud', offline: true}, 'runs in the cloud'],
	[{agent: 'http://127.0.0.1/v1', model: 'big:cloud', offline: true}, 'runs in the cloud'],
	[{agent: 'gemini'}, 'no way to run gemini without tools'],
	[{agent: 'clod'}, 'no agent called "clod"'],
	[{agent: 'exec:./missing'}, 'no program "./missing"'],
])('%j is wrong usage', async (flags, message) => {
	await expect(open(flags)).rejects.toMatchObject({status: 2, message: expect.stringContaining(message)});
});

test('codex needs its key', async () => {
	install('codex');
	vi.stubEnv('CODEX_API_KEY', '');
	await expect(open({agent: 'codex'})).rejects.toThrow('needs CODEX_API_KEY');
});
