// What a run with a judge costs, says and leaves behind.
import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test, vi} from 'vitest';
import {answersFile, logFile} from '../../source/judge/files.ts';
import {claudeNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {billing, kbOf, padding, scriptedJudge} from '../support/judges/scripted-judge.ts';
import {dream, planOf} from '../support/run-dream.ts';
import {inTerminal} from '../support/terminal.ts';

const auto = (judge, kb, ...flags) => dream(['--auto', '--offline', ...judge.flags, ...flags, kb]);

const wordy = kbOf('tags', `We really sign the tags. We truly do check the dates.\n\n${padding}`);
const shorter = {kind: 'shorter', answer: {rewrites: [{old: ['We really sign the tags.'], new: 'We sign the tags.'}]}};

/** A killed process stays a zombie where nothing reaps orphans, as in some containers. */
function isRunning(pid) {
	try {
		process.kill(pid, 0);
		return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
	} catch {
		return false;
	}
}

describe('the cache', () => {
	test('makes a second run free, and a new note cost calls about itself alone', async () => {
		const kb = scratchFolder();
		fs.cpSync('fixtures/demo', kb, {recursive: true});
		const judge = scriptedJudge();
		await auto(judge, kb);
		const [first, after] = [judge.calls().length, readFolder(kb)];
		expect(first).toBeGreaterThan(1);

		expect((await auto(judge, kb)).stderr).toContain('judge: 0 calls.');
		expect(readFolder(kb)).toEqual(after);

		const text = '---\ntype: tech\n---\n\nThe search index is rebuilt after each deploy. The job queue waits for it.\n';
		await auto(judge, writeFolder({'memory/tech-rebuilds.md': text}, kb));
		const questions = judge
			.requests()
			.slice(first)
			.filter(({kind}) => kind !== 'audit')
			.flatMap(request => request.questions);
		expect(questions.length).toBeGreaterThan(1);
		expect(questions.filter(question => !JSON.stringify(question).includes('tech-rebuilds'))).toEqual([]);
	});

	test('never has a note reworded again, until its owner edits it', async () => {
		const [kb, judge] = [writeFolder(wordy), scriptedJudge({rules: [shorter]})];
		await auto(judge, kb);
		const reworded = readFolder(kb);
		expect(reworded['tags.md']).toContain('We sign the tags.');
		expect((await auto(judge, kb)).stderr).toContain('judge: 0 calls.');
		expect(readFolder(kb)).toEqual(reworded);

		fs.appendFileSync(path.join(kb, 'tags.md'), '\nPriya holds the key.\n');
		expect((await auto(judge, kb)).stderr).toContain('1 shorter question');
	});

	test('serves runs without --agent, which apply none of it unattended', async () => {
		const kb = writeFolder({...wordy, ...billing.files, 'MEMORY.md': wordy['MEMORY.md'] + billing.files['MEMORY.md']});
		await planOf(kb, scriptedJudge({rules: [billing.conflict, shorter]}).flags);
		const {proposals, pairs} = await planOf(kb);
		expect(proposals.filter(({author}) => author === 'judge').map(({stage}) => stage)).toEqual(['conflict', 'compact']);
		expect(pairs[0].relation).toBe('superseded');
		expect((await dream(['--auto', '--offline', kb])).stdout).toContain('conflicts_skipped=1');
		expect(readFolder(kb)['tags.md']).toBe(wordy['tags.md']);
	});

	test('of version 1 is read, past a line that a crash cut off', async () => {
		const kb = writeFolder(billing.files);
		const saved = fs.readFileSync('fixtures/formats/judge-answers-1.jsonl', 'utf8');
		writeFolder({[answersFile(kb)]: `{"version":1,"quest${saved}`}, '/');
		expect((await planOf(kb)).proposals).toMatchObject([{stage: 'conflict', author: 'judge'}]);
	});

	test('of version 1 has its waiting corrections and duplicates read', async () => {
		const kb = writeFolder(billing.files);
		writeFolder({[answersFile(kb)]: fs.readFileSync('fixtures/formats/judge-waiting-1.jsonl', 'utf8')}, '/');
		const {proposals} = await planOf(kb);
		expect(proposals.filter(({author}) => author === 'judge').map(({stage}) => stage)).toEqual(['correct', 'merge']);
	});

	test('does not stand in for another model', async () => {
		const [kb, judge] = [writeFolder(billing.files), scriptedJudge()];
		await auto(judge, kb);
		expect((await auto(judge, kb, '--model', 'larger')).stderr).toContain('judge (larger): 3 calls');
	});
});

test('running out of calls is no failure, and the next run goes on', async () => {
	const [kb, judge] = [writeFolder(billing.files), scriptedJudge()];
	const {stderr, exitCode} = await auto(judge, kb, '--max-calls', '2');
	expect(exitCode).toBe(0);
	expect(stderr).toContain('--max-calls 2 left 2 questions (2 note) for the next run.');
	expect(stderr).toContain('judge: 2 calls, 200 tokens in, 20 out, $0.0020.');
	await auto(judge, kb);
	expect(judge.requests().map(({kind}) => kind)).toEqual(['audit', 'pair', 'note']);
});

describe('a judge that does not finish', () => {
	async function expectNoTrace(judge, kb) {
		expect(readFolder(kb)).toEqual(wordy);
		expect(fs.existsSync(path.join(kb, '.dream/state.json'))).toBe(false);
		await vi.waitFor(
			() =>
				expect(
					judge
						.calls()
						.flatMap(({pids}) => pids)
						.filter(isRunning),
				).toEqual([]),
			20_000,
		);
		expect(fs.readdirSync(process.env.TMPDIR).filter(name => name.startsWith('dream'))).toEqual([]);
	}

	test('because it crashes fails the run, which keeps the answers before', async () => {
		const [kb, judge] = [writeFolder(wordy), scriptedJudge({crashesOn: '"kind":"shorter"'})];
		const {stderr, exitCode} = await auto(judge, kb);
		expect(stderr).toContain('failed: it was killed by SIGKILL');
		expect(exitCode).toBe(1);
		await expectNoTrace(judge, kb);
		judge.rewrite({});
		expect((await auto(judge, kb)).stderr).toContain('judge: 1 call,');
	});

	test('in time is killed, with what it started', async () => {
		const [kb, judge] = [writeFolder(wordy), scriptedJudge({hangs: true})];
		const {stderr, exitCode} = await auto(judge, kb, '--timeout', '0.05');
		expect(stderr).toContain('judge timed out after 0.05 minutes');
		expect(exitCode).toBe(1);
		await expectNoTrace(judge, kb);
	});

	test('before Ctrl+C is killed, with what it started', async () => {
		const [kb, judge] = [writeFolder(wordy), scriptedJudge({hangs: true})];
		const run = auto(judge, kb);
		await vi.waitFor(() => expect(judge.calls()).toHaveLength(1), 60_000);
		expect(judge.calls()[0].pids.filter(isRunning)).toHaveLength(2);
		run.kill('SIGINT');
		expect((await run).exitCode).toBe(130);
		await expectNoTrace(judge, kb);
	});
});

describe('what leaves the machine', () => {
	const token = ['ghp', 'x7Kq2Lm9Zr4Tb8Vw1Yc6Nd3Fh5Js0Pa2Ge4U'].join('_');
	const files = {
		...claudeNote('deploys', `Deploys log in with ${token} each night. Priya reads the report.`),
		'MEMORY.md': `- [Deploys](deploys.md) — uses ${token}\n`,
		'DREAM.md': `Write British English. Ours is ${token}\n\n\`\`\`yaml\nagent: exec:/bin/false\n\`\`\`\n`,
		'raw/inbox/today.md': `The mirror takes ${token} too.\n`,
	};

	test('is masked, announced once, and logged for the owner alone', async () => {
		const [kb, judge] = [writeFolder(files), scriptedJudge()];
		const run = flags =>
			dream(['--dry-run', '--layout', 'claude', ...judge.flags, ...flags, kb], {env: {UNRELATED_KEY: 'mine'}});
		expect((await run([])).stderr).toMatch(/being sent, with secrets masked, to the program .*judge\./);
		writeFolder(claudeNote('lunch', 'Lunch is at noon. The canteen is shut on Fridays.'), kb);
		expect((await run([])).stderr).not.toContain('being sent');

		const [call] = judge.calls();
		expect(call.files).toEqual([]);
		expect(call.env).not.toHaveProperty('UNRELATED_KEY');
		expect(judge.requests()[0].houseStyle).toContain('Write British English. Ours is [REDACTED]');
		expect(JSON.stringify(judge.calls())).not.toContain(token.slice(4));
		expect(fs.readFileSync(logFile(kb), 'utf8')).toContain('Deploys log in with [REDACTED]');
		for (const file of [logFile(kb), answersFile(kb)]) expect(fs.statSync(file).mode & 0o777).toBe(0o600);
	});

	test('can be seen first, with nothing called', async () => {
		const [kb, claude] = [writeFolder(billing.files), scriptedJudge({}, 'claude')];
		const env = {...claude.env, ANTHROPIC_API_KEY: 'made-up-key'};
		const {stdout} = await dream(['--auto', '--agent', 'claude-code', '--show-prompt', kb], {env});
		expect(stdout).toMatch(/## Call 1 of 1: audit\n\nCommand: claude -p .*--tools ''/);
		expect(stdout).toMatch(/Variables: ANTHROPIC_API_KEY CLAUDE_CODE_DISABLE_ATTACHMENTS/);
		expect(stdout).toContain('nightly batch job');
		expect(stdout).not.toContain('made-up-key');
		expect(claude.calls()).toEqual([]);
		expect(readFolder(kb)).toEqual(billing.files);
	});
});

describe('the flags that widen --auto', () => {
	test.each(['--allow-forget', '--allow-elevated'])('%s needs a terminal', async flag => {
		const judge = scriptedJudge();
		expect((await auto(judge, writeFolder(wordy), flag)).exitCode).toBe(4);
		expect(judge.calls()).toEqual([]);
	});

	test('--allow-elevated lets a model reword a rule', async () => {
		const files = {...wordy, 'tags.md': wordy['tags.md'].replace('type: project', 'type: rule')};
		const [kb, judge] = [writeFolder(files), scriptedJudge({rules: [shorter]})];
		await auto(judge, kb);
		expect(readFolder(kb)).toEqual(files);
		await inTerminal(['--auto', '--offline', '--allow-elevated', ...judge.flags, kb]).exit();
		expect(readFolder(kb)['tags.md']).toContain('We sign the tags.');
	});
});

test("the manual's judge works", async () => {
	const [, source] = /```js\n([^`]+)```/.exec(fs.readFileSync('docs/judge.md', 'utf8'));
	const program = path.join(scratchFolder(), 'judge');
	fs.writeFileSync(program, source, {mode: 0o755});
	const kb = writeFolder({'raw/inbox/today.md': '- TODO rename the helpers\n- The canteen opens at noon\n'});
	const {proposals} = await planOf(kb, ['--agent', `exec:${program}`]);
	expect(proposals.filter(({author}) => author)).toMatchObject([{summary: 'drop "- TODO rename the helpers"'}]);
});
