// Times `--auto --if-due` when nothing is due, and fails if it costs more than twice a bare start of Node.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

const entry = fileURLToPath(new URL('../../dist/dream.js', import.meta.url));
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-bench-'));
const kb = path.join(home, 'kb');

function time(args) {
	const started = performance.now();
	execFileSync(process.execPath, args, {env: {HOME: home, TMPDIR: home}});
	return performance.now() - started;
}

try {
	fs.mkdirSync(kb);
	const scheduled = [entry, '--auto', '--if-due', '24h', kb];
	time(scheduled);
	// Taking turns spreads any other load over both.
	const rounds = Array.from({length: 41}, () => [time(['-e', '0']), time(scheduled)]);
	const [bare, notDue] = [0, 1].map(side => rounds.map(round => round[side]).sort((a, b) => a - b)[20]);
	const isMet = notDue <= 2 * bare;
	const figures = `${notDue.toFixed(0)} ms, ${(notDue / bare).toFixed(2)} times node -e 0 (${bare.toFixed(0)} ms)`;
	console.log(`${isMet ? 'ok    ' : 'MISSED'} --auto --if-due, not due: ${figures}`);
	if (!isMet) process.exitCode = 1;
} finally {
	fs.rmSync(home, {recursive: true, force: true});
}
