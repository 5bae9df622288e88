// Captures 500 MB transcripts with the built command, and fails if one takes 300 MB of memory or loses a fact.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {entry, peakReporter, scratch} from './measure.mjs';

const [transcriptBytes, mostMemory] = [500e6, 300e6];

const record = (type, content) =>
	`${JSON.stringify({type, sessionId: 's', cwd: '/app', message: {role: type, content}})}\n`;
const toolOutput = length => record('user', [{type: 'tool_result', content: 'const 字 = "x";\n'.repeat(length / 20)}]);

const shapes = {
	'ordinary turns': turn =>
		record('user', `Fix test ${turn}, and keep the old behaviour.`) +
		record('assistant', [{type: 'text', text: `I decided to patch module ${turn}. ${'It reads well. '.repeat(30)}`}]) +
		record('assistant', [{type: 'tool_use', name: 'Edit', input: {file_path: `/app/src/module-${turn}.ts`}}]) +
		toolOutput(8000),
	'pasted logs of 1 MB': turn =>
		record('user', `Why does run ${turn} fail?\n${'error: 字 is not set\n'.repeat(45_000)}`),
	'records just under the line limit': () => toolOutput(7.5e6),
	'records of 100 MB': () => toolOutput(100e6),
};

for (const [name, turnOf] of Object.entries(shapes)) {
	const {bytes, seconds, peak, added} = measure(fs.mkdtempSync(path.join(scratch, 'home-')), turnOf);
	const isMet = peak < mostMemory && added === 2;
	const figures = `${Math.round(bytes / 1e6)} MB in ${seconds.toFixed(1)} s, peak ${Math.round(peak / 1e6)} MB`;
	console.log(`${isMet ? 'ok    ' : 'MISSED'} capture, ${name}: ${figures}, ${added} of 2 facts`);
	if (!isMet) process.exitCode = 1;
}

function measure(home, turnOf) {
	const [transcript, kb] = [path.join(home, 'transcript.jsonl'), path.join(home, 'kb')];
	fs.mkdirSync(kb);
	const file = fs.openSync(transcript, 'w');
	let bytes = fs.writeSync(file, record('user', 'Remember that the first fact is kept.'));
	for (let turn = 0; bytes < transcriptBytes; turn++) bytes += fs.writeSync(file, turnOf(turn));
	fs.writeSync(file, record('user', 'Remember that the last fact is kept.'));
	fs.closeSync(file);

	// A child's peak starts at its parent's size when it is forked, so a small shell stands between the two.
	const command = [process.execPath, '--import', peakReporter, entry, 'capture', '--json', transcript, kb];
	const started = performance.now();
	const {stdout, stderr, status} = spawnSync('/bin/sh', ['-c', '"$@"; exit $?', 'sh', ...command], {
		env: {HOME: home},
		encoding: 'utf8',
	});
	const seconds = (performance.now() - started) / 1000;
	fs.rmSync(transcript);
	if (status !== 0) throw new Error(stderr);
	return {bytes, seconds, peak: Number(/peak (\d+)/.exec(stderr)[1]) * 1024, added: JSON.parse(stdout).added.length};
}
