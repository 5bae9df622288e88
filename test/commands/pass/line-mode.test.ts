import fs from 'node:fs';
import path from 'node:path';
import {applyPatch, parsePatch} from 'diff';
import {describe, expect, test} from 'vitest';
import {daysAgo, dreamNote, readFolder, today, writeFolder} from '../../support/folders.ts';
import {dream} from '../../support/run-dream.ts';
import {briefKb, pinnedNote} from '../../support/sample-kbs.ts';

const report = `## dream — consolidation report

Merges (1):
  [note:feedback-package-manager.md] + [note:feedback-use-pnpm.md] -> "package manager"

Conflicts (1):
  [note:project-vercel.md] vs [note:project-ecs.md] — "We deploy to Vercel / ECS" [A/B/skip]

Prune (2):
  [note:feedback-slides.md] — feedback, 200d old
  [note:reference-advice.md] — reference, 10d old

Inbox ingested (0), refreshed (0), split (0), relinked (2).

Proposed: 1 merges, 2 prunes, 1 conflicts.`;

const review = (kb, input, flags = []) => dream([kb, '--offline', ...flags], {input});
const notesIn = kb => fs.readdirSync(path.join(kb, 'memory')).sort();

test('--dry-run prints the exact report and writes nothing', async () => {
	const kb = writeFolder(briefKb);
	const {stdout, stderr, exitCode} = await review(kb, '', ['--dry-run']);
	expect([stdout, exitCode]).toEqual([report, 0]);
	expect(stderr).toMatch(/^Layout: dream, because/);
	expect(readFolder(kb)).toEqual(briefKb);
	expect(fs.existsSync(path.join(kb, '.dream'))).toBe(false);
});

describe.each([
	['A', ['project-vercel.md']],
	['b', ['project-ecs.md']],
	['skip', ['project-ecs.md', 'project-vercel.md']],
	['', ['project-ecs.md', 'project-vercel.md']],
])('answering %j', (answer, survivors) => {
	test('settles the conflict as written, merges, prunes, and leaves the pinned note', async () => {
		const kb = writeFolder(briefKb);
		const {stdout, exitCode} = await review(kb, `${answer}\n\n`);
		expect([stdout.slice(0, report.length + 13), exitCode]).toEqual([`${report} Apply? [Y/n]`, 0]);
		expect(notesIn(kb)).toEqual(['feedback-package-manager.md', 'feedback-pinned.md', ...survivors, 'user-setup.md']);

		const after = readFolder(kb);
		expect(after).toMatchObject(pinnedNote);
		expect(after['memory/user-setup.md']).toContain('[[feedback-package-manager]]');
		expect(JSON.parse(fs.readFileSync(path.join(kb, '.dream/state.json'), 'utf8')).last_dream).toBe(today);
		await review(kb, '\n\n');
		expect(readFolder(kb)).toEqual(after);
	});
});

test.each(['A\nn\n', 'A\nno\n', 'A\n', '', 'A\nmaybe\n'])('the input %j cancels', async input => {
	const kb = writeFolder(briefKb);
	const {stdout, exitCode} = await review(kb, input);
	expect([stdout.split('\n').at(-1), exitCode]).toEqual(['Cancelled. No changes made.', 0]);
	expect(readFolder(kb)).toEqual(briefKb);
});

test('a skipped conflict holds its notes even when redaction makes them read the same', async () => {
	const kb = writeFolder({
		...dreamNote('tech-a', 'The Grafana password is Gr4fana88xQ.'),
		...dreamNote('tech-b', 'The Grafana password is Zz9plural77Q.'),
	});
	await review(kb, 'skip\ny\n');
	expect(notesIn(kb)).toEqual(['tech-a.md', 'tech-b.md']);
});

test('a tidy KB gets one line', async () => {
	const kb = writeFolder(dreamNote('user-a', 'Tea.'));
	await review(kb, 'y\n');
	expect((await review(kb, '')).stdout).toBe('Dream complete. No duplicate, contradictory, or stale notes found.');
});

test('--diff shows what is then written', async () => {
	const kb = writeFolder(briefKb);
	const {stdout} = await review(kb, '', ['--dry-run', '--diff']);
	await review(kb, 'skip\ny\n');

	const patched = {...briefKb};
	for (const patch of parsePatch(stdout.slice(stdout.indexOf('--- ')))) {
		const text = applyPatch(patched[patch.oldFileName.slice(2)] ?? '', patch);
		delete patched[patch.oldFileName.slice(2)];
		if (patch.newFileName !== '/dev/null') patched[patch.newFileName.slice(2)] = text;
	}
	expect(readFolder(kb)).toEqual(patched);
});

test('--json gives the plan, --skip leaves stages out, and --as-of looks ahead', async () => {
	const kb = writeFolder(briefKb);
	const plan = JSON.parse(
		(await review(kb, '', ['--dry-run', '--json', '--skip', 'merge,relink', '--as-of', daysAgo(-200)])).stdout,
	);
	expect(plan).toMatchObject({
		version: 1,
		kb,
		layout: 'dream',
		notes: 8,
		pairs: expect.arrayContaining([expect.objectContaining({relation: 'conflict'})]),
	});
	expect(plan.proposals.map(({stage}) => stage)).toEqual(['conflict', 'prune', 'prune', 'prune', 'prune', 'index']);
	expect(plan.changes).toContainEqual({path: 'memory/feedback-use-pnpm.md', action: 'delete'});
});

test('a note that is edited while the question is open survives, and nothing is written', async () => {
	const kb = writeFolder(briefKb);
	const running = dream([kb, '--offline'], {input: undefined, stdin: 'pipe'});
	await new Promise(resolve => running.stdout.once('data', resolve));
	fs.appendFileSync(path.join(kb, 'memory/feedback-slides.md'), 'Edited.\n');
	const edited = readFolder(kb);
	running.stdin.end('skip\ny\n');
	expect(await running).toMatchObject({exitCode: 1, stderr: expect.stringContaining('feedback-slides.md changed')});
	expect(readFolder(kb)).toEqual(edited);
});

test('the sync command runs only after a yes of its own, and never under --auto', async () => {
	const ran = async (input, flags) => {
		const kb = writeFolder({...briefKb, 'DREAM.md': '---\nsync: echo done > synced.txt\n---\n'});
		const {stderr} = await review(kb, input, flags);
		return [stderr.includes('echo done > synced.txt'), 'synced.txt' in readFolder(kb)];
	};
	expect([await ran('\ny\ny\n'), await ran('\ny\n\n'), await ran('y\ny\n', ['--auto'])]).toEqual([
		[true, true],
		[true, false],
		[false, false],
	]);
});
