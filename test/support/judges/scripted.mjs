// An `exec:` judge, or a stand-in for `claude` or `codex`, that does what the `script.json` of a folder says.
import {spawn} from 'node:child_process';
import fs from 'node:fs';
import {answersTo, answersToPrompt} from './answers.mjs';

export function play(folder, name) {
	const script = readJson(`${folder}/script.json`);
	const args = process.argv.slice(2);
	if (args[0] === 'auth') end({exit: script.isLoggedOut ? 1 : 0});
	else if (args[0] === 'debug') end({stdout: {models: [{slug: 'gpt-6-luna', tool_mode: 'code_mode_only'}]}});
	else answer(folder, name, args, script);
}

function answer(folder, name, args, script) {
	const input = fs.readFileSync(0, 'utf8');
	const helper = script.hangs && spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], {stdio: 'inherit'});
	const pids = helper ? [process.pid, helper.pid] : [process.pid];
	const call = {input, args, pids, env: process.env, cwd: process.cwd(), files: fs.readdirSync('.')};
	fs.appendFileSync(`${folder}/calls.jsonl`, `${JSON.stringify(call)}\n`);

	if (script.crashesOn && input.includes(script.crashesOn)) process.kill(process.pid, 'SIGKILL');
	else if (script.hangs) process.on('SIGTERM', () => {});
	else end(script.replays ?? players[name](input, args, script));
}

/** An array is printed as JSON lines. */
function end({exit = 0, stdout = '', stderr = ''}) {
	const lines = typeof stdout === 'string' ? [stdout] : [stdout].flat().map(value => JSON.stringify(value));
	process.stdout.write(lines.join('\n'));
	process.stderr.write(stderr);
	process.exitCode = exit;
}

const readJson = file => JSON.parse(fs.readFileSync(file, 'utf8'));

const argumentOf = (args, flag) => args[args.indexOf(flag) + 1];

/** What the real program printed in each case. */
export const recorded = name => readJson(new URL(`../../../fixtures/agents/${name}.json`, import.meta.url));

const players = {
	judge: (input, _args, {rules}) => ({
		stdout: {...answersTo(JSON.parse(input), rules), usage: {inputTokens: 100, outputTokens: 10, costUsd: 0.001}},
	}),
	claude(input, args, {rules, isVerbose}) {
		const answers = answersToPrompt(input, JSON.parse(argumentOf(args, '--json-schema')), rules);
		const result = {...recorded('claude').ok.stdout, structured_output: answers};
		return {stdout: JSON.stringify(isVerbose ? [{type: 'system', subtype: 'init'}, result] : result)};
	},
	codex(input, args, {rules}) {
		const text = JSON.stringify(answersToPrompt(input, readJson(argumentOf(args, '--output-schema')), rules));
		const events = recorded('codex').ok.stdout.map(event =>
			event.item ? {...event, item: {...event.item, text}} : event,
		);
		return {stdout: [{type: 'error', message: 'Reconnecting... 1/5'}, ...events]};
	},
};
