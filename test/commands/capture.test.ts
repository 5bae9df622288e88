import fs from 'node:fs';
import os from 'node:os';
import {PassThrough} from 'node:stream';
import {describe, expect, test} from 'vitest';
import {claudeNote, dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {eventually, newUser} from '../support/homes.ts';
import {dream} from '../support/run-dream.ts';
import {agentSays, codexEvent, madeUpToken, userSays, writeTranscript} from '../support/transcripts.ts';

const fact = 'The staging database listens on port 5433.';
const transcriptOf = extra =>
	writeTranscript([
		userSays('Remember that the staging database listens on port 5433. Then fix the login test.', extra),
		agentSays('Done.'),
	]);
const kbs = {
	dream: () => writeFolder({'DREAM.md': '', ...dreamNote('project-fonts', 'Headings are set in Inter.')}),
	claude: () => writeFolder(claudeNote('fonts', 'Headings are set in Inter.')),
};
const inboxOf = (kb, folder = '.dream/inbox') =>
	fs.existsSync(`${kb}/${folder}`) ? Object.values(readFolder(`${kb}/${folder}`)) : [];

describe('capture', () => {
	test.each([
		['dream', 'raw/inbox'],
		['claude', '.dream/inbox'],
	])(
		'in the %s layout: it is captured, --auto makes a note of it, and context returns that note',
		async (layout, inbox) => {
			const [kb, transcript] = [kbs[layout](), transcriptOf()];
			expect((await dream(['capture', transcript, kb])).stdout).toContain('fix the login test');
			await dream(['capture', transcript, kb]);
			expect(inboxOf(kb, inbox)).toEqual([`${fact}\n`]);

			expect((await dream(['--auto', '--offline', kb])).exitCode).toBe(0);
			const {memories} = JSON.parse((await dream(['context', kb, '--query', 'staging database port'])).stdout);
			expect(memories[0].content).toContain(fact);
			expect(readFolder(kb)[memories[0].note]).toContain(fact);

			expect(JSON.parse((await dream(['capture', transcript, kb, '--json'])).stdout).added).toEqual([]);
			expect(inboxOf(kb, inbox)).toEqual([]);
			expect(JSON.parse((await dream(['history', kb, '--json'])).stdout).runs).toHaveLength(1);
		},
	);

	test('reads Codex too, and writes no secret anywhere', async () => {
		const [user, kb] = [newUser(), kbs.claude()];
		const item = {
			type: 'UserMessage',
			content: [{type: 'text', text: `Remember that CI signs in with ${madeUpToken}`}],
		};
		const {stdout} = await user.run([
			'capture',
			writeTranscript([{type: 'event_msg', payload: {type: 'item_completed', item}}]),
			kb,
		]);
		expect(inboxOf(kb)).toEqual(['CI signs in with [REDACTED]\n']);
		expect(stdout + JSON.stringify(readFolder(user.home))).not.toContain(madeUpToken);
	});

	test('a project with no memory yet gets one that Claude Code will load', async () => {
		const user = newUser({'.claude/settings.json': '{}'});
		await user.run(['capture', transcriptOf({cwd: `${user.project}/src`})], {cwd: user.home});
		await user.run(['--auto', '--offline', '--scope', 'project']);
		expect(readFolder(user.memory)['MEMORY.md']).toContain('5433');
	});

	test('heeds a list of captured items in format 1', async () => {
		const kb = kbs.claude();
		fs.cpSync('fixtures/formats/captured-1.json', `${kb}/.dream/captured.json`);
		expect((await dream(['capture', transcriptOf(), kb])).stderr).toContain('Nothing new');
	});

	test.each([
		['no such file', () => ['missing.jsonl', kbs.claude()]],
		['not a regular file', () => [os.tmpdir(), kbs.claude()]],
		['holds no Claude Code or Codex conversation', () => [writeTranscript(['# Notes']), kbs.claude()]],
		['missing-kb cannot be opened', () => [writeTranscript([userSays('Hello')]), 'missing-kb']],
	])('exits 2: %s', async (message, args) => {
		expect(await dream(['capture', ...args()])).toMatchObject({exitCode: 2, stderr: expect.stringContaining(message)});
	});
});

describe('hook', () => {
	function session() {
		const user = newUser();
		writeFolder(claudeNote('fonts', 'Headings are set in Inter.'), user.memory);
		const base = {session_id: 'one', transcript_path: transcriptOf(), cwd: user.project};
		const fire = (event, fields, flags = []) =>
			user.run(['hook', ...flags], {input: JSON.stringify({...base, hook_event_name: event, ...fields})});
		return {...user, fire};
	}

	test('saves a packet before compaction and hands it back after, to that session only', async () => {
		const {fire, memory} = session();
		const before = readFolder(memory);
		expect(await fire('PreCompact')).toMatchObject({exitCode: 0, stdout: '', stderr: ''});
		expect(inboxOf(memory)).toEqual([`${fact}\n`]);
		expect(readFolder(memory)).toEqual(before);
		expect(JSON.parse((await fire('SessionStart', {source: 'compact'})).stdout)).toEqual({
			hookSpecificOutput: {
				hookEventName: 'SessionStart',
				additionalContext: expect.stringContaining('fix the login test'),
			},
		});
		expect((await fire('SessionStart', {source: 'startup'})).stdout).toBe('');
		expect((await fire('SessionStart', {source: 'compact', session_id: 'two'})).stdout).toBe('');
	});

	test('serves Codex too, which may have no transcript', async () => {
		const {fire, memory} = session();
		const transcript_path = writeTranscript([codexEvent({type: 'user_message', message: `Remember: ${fact}`})]);
		await fire('PreCompact', {transcript_path, turn_id: 'turn-1', model: 'small', trigger: 'auto'});
		expect(inboxOf(memory)).toEqual([`${fact}\n`]);
		expect((await fire('SessionStart', {source: 'compact', transcript_path: null})).stdout).toContain(fact);
	});

	test('reads a transcript that was compressed meanwhile, and says when none is named', async () => {
		const {fire, home} = session();
		const transcript_path = `${home}/rollout.jsonl`;
		fs.copyFileSync('fixtures/transcripts/codex.jsonl.zst', `${transcript_path}.zst`);
		expect((await fire('PreCompact', {transcript_path})).stderr).toBe('');
		expect((await fire('SessionStart', {source: 'compact'})).stdout).toContain('additionalContext');
		expect((await fire('PreCompact', {transcript_path: null})).stderr).toContain('the agent named no transcript');
	});

	test('leaves the KB alone under the locked policy, and at exit unless that was chosen', async () => {
		const {fire, memory, home} = session();
		await fire('PreCompact', {}, ['--policy', 'locked']);
		await fire('SessionEnd');
		expect(fs.existsSync(`${memory}/.dream`)).toBe(false);
		expect(Object.keys(readFolder(`${home}/.local/state/dream`))).toEqual([expect.stringMatching(/^packets/)]);
	});

	test('with --auto, captures and then starts a pass when the agent exits', async () => {
		const {fire, memory, read} = session();
		expect(await fire('SessionEnd', {}, ['--auto'])).toMatchObject({exitCode: 0, stdout: ''});
		await eventually(() => read('.local/state/dream/background.log').includes(`[dream --auto] kb=${memory}`));
		expect(Object.values(readFolder(memory)).join()).toContain(fact);
	});

	test.each([
		['', []],
		['[1', []],
		['{"hook_event_name":"PreCompact","transcript_path":"/missing"}', []],
		['{"hook_event_name":"SessionEnd"}', ['--auto']],
		['{"hook_event_name":"Unknown"}', ['--unknown', 'a', 'b', '--policy']],
	])('exits 0 and prints nothing for %j with %j', async (input, flags) => {
		expect(await dream(['hook', ...flags], {input})).toMatchObject({exitCode: 0, stdout: ''});
	});

	test.concurrent('gives up on input that never ends', async () => {
		const result = await dream(['hook'], {input: new PassThrough()});
		expect(result).toMatchObject({exitCode: 0, stderr: expect.stringContaining('no hook JSON')});
	});

	test.concurrent('gives up on a busy KB, with the packet saved, and catches up next time', async () => {
		const {fire, memory} = session();
		writeFolder({'.dream/lock': JSON.stringify({pid: process.pid, host: os.hostname()})}, memory);
		expect(await fire('PreCompact')).toMatchObject({exitCode: 0, stderr: expect.stringContaining('busy')});
		expect((await fire('SessionStart', {source: 'compact'})).stdout).toContain('login test');
		fs.rmSync(`${memory}/.dream/lock`);
		await fire('PreCompact');
		expect(inboxOf(memory)).toEqual([`${fact}\n`]);
	});
});
