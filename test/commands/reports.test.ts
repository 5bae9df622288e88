import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {claudeNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {briefKb} from '../support/sample-kbs.ts';

test('check prints file:line rule message, and fails only for errors', async () => {
	const {stdout, exitCode} = await dream(['check', writeFolder(briefKb)]);
	expect([stdout.split('\n')[0], exitCode]).toEqual([
		expect.stringMatching(/^memory\/project-vercel\.md:10 conflict "We deploy to Vercel\."/),
		1,
	]);
	expect(stdout.split('\n').filter(line => !/^\S+:\d+ [a-z-]+ \S/.test(line))).toEqual([]);
	expect((await dream(['check', writeFolder(claudeNote('a', 'We ship next week.'))])).exitCode).toBe(0);
});

test('list filters and pages', async () => {
	const {stdout} = await dream(['list', '--json', '--type', 'feedback', '--offset', '1', '--limit', '1'], {
		env: {KB_DIR: writeFolder(briefKb)},
	});
	expect(JSON.parse(stdout)).toMatchObject({total: 4, notes: [{note: 'memory/feedback-pinned.md', pinned: true}]});
});

test('list names a note that it had to skip', async () => {
	const {stderr} = await dream(['list', writeFolder({'a.md': 'Text.', 'bad.md': 'Text.\0'})]);
	expect(stderr).toContain('bad.md: It was skipped');
});

test('history gives the original, the reason and the replacement, and undo --note brings one note back', async () => {
	const kb = writeFolder(briefKb);
	await dream(['--auto', '--offline', kb]);
	const {stdout} = await dream(['history', '--note', 'feedback-use-pnpm', kb]);
	expect(stdout).toMatch(
		/deleted, replaced by memory\/feedback-package-manager\.md\n {2}merge: [\s\S]*\| Use pnpm for package management/,
	);

	await dream(['undo', '--note', 'feedback-slides.md', kb], {input: 'y\n'});
	const after = readFolder(kb);
	expect(after['memory/feedback-slides.md']).toBe(briefKb['memory/feedback-slides.md']);
	expect(after['memory/reference-advice.md']).toBeUndefined();
});

test('text from a note cannot drive the terminal', async () => {
	const kb = writeFolder({'a\u001b[2J.md': '# Title \u001b]0;owned\u0007 \u009b31m\u202e'});
	for (const flags of [[], ['--json']])
		expect((await dream(['list', ...flags, kb])).stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('the demo gives every stage something to do, and its counts are right', async () => {
	const {proposals} = JSON.parse((await dream(['demo', '--json'])).stdout);
	const stages = [
		'inbox',
		'merge',
		'conflict',
		'split',
		'frontmatter',
		'refresh',
		'compact',
		'prune',
		'relink',
		'index',
		'scope',
	];
	expect([...new Set(proposals.map(({stage}) => stage))]).toEqual(expect.arrayContaining(stages));
	const {stdout, exitCode} = await dream(['demo']);
	expect([stdout.split('\n').slice(-3), exitCode]).toEqual([
		['Inbox ingested (3), refreshed (1), split (1), relinked (7).', '', 'Proposed: 2 merges, 3 prunes, 2 conflicts.'],
		0,
	]);
});

test.each([
	['a missing path', () => ['/no/such/folder'], 2, '/no/such/folder cannot be opened'],
	['no path', () => ['--dry-run'], 2, 'KB'],
	['a file that is no markdown', () => [path.join(writeFolder({'a.pdf': 'A'}), 'a.pdf')], 2, 'is a file'],
	['the home folder', () => [process.env.HOME], 2, 'home folder'],
	[
		'a code repository',
		() => ['--auto', writeFolder({'package.json': '{}', '.claude/memory/MEMORY.md': ''})],
		2,
		'.claude/memory',
	],
	[
		'a bad config',
		() => ['--auto', writeFolder({'a.md': 'A', '.dream/config.yaml': 'retention: 5'})],
		2,
		'.dream/config.yaml: retention',
	],
	['an unknown flag', () => ['--tidy'], 2, '--tidy'],
	['an unknown stage', () => ['--skip', 'tidy', scratchFolder()], 2, 'no stage called "tidy"'],
	['an ambiguous date', () => ['--dry-run', '--as-of', '03/04/2027', scratchFolder()], 2, 'YYYY-MM-DD'],
	['--commit outside git', () => ['--auto', '--commit', writeFolder({'a.md': 'A'})], 2, 'not in a git repository'],
	['a read-only folder', () => ['--auto', readOnly(writeFolder({}))], 1, 'cannot be written'],
])('%s gets one clear message', async (_name, argumentsOf, status, message) => {
	const {stdout, stderr, exitCode} = await dream(argumentsOf());
	expect([stdout, exitCode, stderr]).toEqual(['', status, expect.stringContaining(message)]);
	expect(stderr).not.toMatch(/\n\s+at /);
});

function readOnly(folder) {
	fs.chmodSync(folder, 0o555);
	return folder;
}
