import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {claudeAgent} from '../../source/judge/agents/claude.ts';
import {runProgram} from '../../source/judge/agents/run-program.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {eventually} from '../support/homes.ts';
import {billing, scriptedJudge} from '../support/judges/scripted-judge.ts';
import {dream} from '../support/run-dream.ts';
import {pretendPlatform} from './simulate.ts';

afterEach(() => vi.unstubAllEnvs());

function writeProgram(name, source) {
	const folder = writeFolder({[name]: `#!${process.execPath}\nconst fs = require('node:fs');\n${source}`});
	fs.chmodSync(path.join(folder, name), 0o755);
	return folder;
}

test("claude's arguments can pass through npm's claude.cmd: no line break, and within the limit of cmd.exe", async () => {
	const claude = scriptedJudge({}, 'claude');
	await dream(['--dry-run', ...claude.flags, writeFolder(billing.files)], {env: claude.env});
	expect(claude.calls()).not.toEqual([]);
	for (const {args} of claude.calls()) {
		const line = args.map(each => `"${each.replaceAll('"', '""')}"`).join(' ');
		expect(line).not.toMatch(/[\r\n]/);
		expect(line.length).toBeLessThan(8191);
	}
});

test('claude finds the system prompt in the file that it is given', async () => {
	const source = `const result = fs.readFileSync(process.argv[process.argv.indexOf('--system-prompt-file') + 1], 'utf8');
		console.log(JSON.stringify({type: 'result', is_error: false, result}));`;
	vi.stubEnv('PATH', writeProgram('claude', source));
	const reply = await claudeAgent().call({system: 'One.\nTwo.', prompt: '', schema: {}}, new AbortController().signal);
	expect(reply.text).toBe('One.\nTwo.');
});

/** A stand-in that records its arguments, and ends the process that they name. */
function pretendTaskkill() {
	const source = `fs.writeFileSync(__dirname + '/calls', process.argv.slice(2).join(' '));
		process.kill(Number(process.argv[3]));`;
	const system = writeProgram('System32/taskkill.exe', source);
	vi.stubEnv('SystemRoot', system);
	pretendPlatform('win32');
	return () => readFolder(system)['System32/calls'];
}

const runNode = (source, signal) =>
	runProgram(() => ({program: process.execPath, args: ['-e', source], env: {}}), '', signal);

test('a judge that is stopped is ended with all that it started', async () => {
	const [call, folder, calls] = [pretendTaskkill(), writeFolder({}), new AbortController()];
	const source = `fs.writeFileSync('${folder}/pid', String(process.pid)); setTimeout(() => {}, 60_000)`;
	const running = runNode(source, calls.signal);
	await eventually(() => readFolder(folder).pid);
	calls.abort(new Error('timed out'));
	await expect(running).rejects.toThrow('timed out');
	expect(call()).toBe(`/pid ${readFolder(folder).pid} /t /f`);
});

test('the id of a judge that has ended is left alone', async () => {
	const call = pretendTaskkill();
	expect((await runNode('0', new AbortController().signal)).isOk).toBe(true);
	expect(call()).toBeUndefined();
});
