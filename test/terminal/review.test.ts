import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {expiredNotes} from '../../scripts/terminal/expired-notes.mjs';
import {daysAgo, dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {billing, scriptedJudge, stale} from '../support/judges/scripted-judge.ts';
import {quietStages, reviewKb} from '../support/review-kb.ts';
import {inTerminal, keys} from '../support/terminal.ts';

const {down, enter, esc, tab, ctrlC} = keys;

async function openReview(files = reviewKb, {flags = [], first = 'start the review', ...options} = {}) {
	const root = writeFolder(files);
	const session = inTerminal([root, '--offline', '--skip', quietStages.join(','), ...flags], options);
	await session.see(first);
	return {root, ...session};
}

function program(script) {
	const file = path.join(scratchFolder(), 'program');
	fs.writeFileSync(file, `#!/usr/bin/env node\nconst fs = require('node:fs');\n${script}`, {mode: 0o755});
	return file;
}

function expectRestored({terminal, output}) {
	expect(terminal.buffer.active.type).toBe('normal');
	expect(terminal.modes.wraparoundMode).toBe(true);
	expect(output().lastIndexOf('\x1b[?25h')).toBeGreaterThan(output().lastIndexOf('\x1b[?25l'));
}

test.each([
	[80, 24, {}],
	[160, 50, {}],
	[80, 24, {CI: 'true'}],
])('a whole review at %ix%i with %j', async (columns, rows, env) => {
	const review = await openReview(reviewKb, {columns, rows, env, shell: 'echo earlier output; exec "$@"'});
	const isWide = columns === 160;
	expect(await review.press(enter, '─ Merge')).toMatch(isWide ? /safe │ Use pnpm/ : /safe\n─+\n Use pnpm/);
	expect(await review.press(enter, '─ Conflict')).toMatch(isWide ? /Vercel.* │ .*ECS/ : /Vercel.*\n B /);
	await review.press(down, 'project-deploy.md is deleted');
	await review.press(enter, '─ Prune');
	await review.press(' ', '1 ticked');
	await review.press(enter, '─ Index');
	const report = await review.press(enter, 'Apply? [Y/n]');
	expect(report.split('\n')).toHaveLength(rows);
	expect(report.split('\n').at(-1)).toContain('? help');
	expect(readFolder(review.root)).toEqual(reviewKb);
	review.press('y');

	expect(await review.exit()).toBe(0);
	expect(Object.keys(readFolder(review.root))).toEqual([
		'DREAM.md',
		'MEMORY.md',
		'memory/feedback-package-manager.md',
		'memory/feedback-slides.md',
		'memory/project-hosting.md',
	]);
	expect(review.scrollback()).toMatch(
		/^earlier output\n## dream — consolidation report[\s\S]*Proposed: 1 merges, 1 prunes, 1 conflicts\.[\s\S]*Applied as run 1\.[\s\S]*dream undo /,
	);
	expectRestored(review);
});

test('a whole review in one chunk of keys', async () => {
	const review = await openReview();
	review.press(`${enter}${enter}${down}${down}${enter}j ${enter}${enter}y`);
	expect(await review.exit()).toBe(0);
	expect(Object.keys(readFolder(path.join(review.root, 'memory')))).toEqual([
		'feedback-package-manager.md',
		'feedback-tabs.md',
		'project-deploy.md',
	]);
});

test('a resize lays the screen out again, and keeps the answers', async () => {
	const review = await openReview(reviewKb, {columns: 160, rows: 50});
	await review.press(`${enter}${enter}a`, /Vercel.* │ .*ECS[\s\S]*❯ A is right/);
	review.resize(30, 8);
	await review.see('dream needs 50 columns');
	review.resize(80, 24);
	const narrow = await review.see(/Vercel.*\n B [\s\S]*❯ A is right[\s\S]*\? help *$/);
	expect(narrow.match(/─ Conflict/g)).toHaveLength(1);
	review.press(`${enter}ry`);
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)).not.toHaveProperty(['memory/project-deploy.md']);
});

test('NO_COLOR sends no styles, and marks words with brackets', async () => {
	const review = await openReview(reviewKb, {env: {NO_COLOR: '1'}});
	expect(await review.press(enter + enter, '[conflict 1]')).toMatch(/»Vercel«[\s\S]*»ECS«/);
	review.press('q');
	expect(await review.exit()).toBe(0);
	expect(
		review
			.output()
			.split('\x1b')
			.filter(sequence => /^\[[\d;]*m/.test(sequence)),
	).toEqual([]);
	expect(review.scrollback()).toBe('Cancelled. No changes made.');
	expect(fs.readdirSync(review.root).sort()).toEqual(['DREAM.md', 'memory']);
});

test('CJK, emoji and escape sequences in a note stay text, and inside their pane', async () => {
	const hostile = '\x1b[2J\x1b]0;owned\x07\x1b[31m\rgone\u202e';
	const body = `${'我喜欢普洱茶。'.repeat(20)}\n\nParty 🎉 at 👩‍💻 noon ${hostile}\n\n${'More.\n\n'.repeat(60)}`;
	const files = {'DREAM.md': '', ...dreamNote('feedback-普洱茶', body, {updated: daysAgo(400)})};
	const review = await openReview(files, {columns: 160, rows: 50});
	const screen = await review.press(enter, '─ Prune');
	expect(screen).toContain('Party 🎉 at 👩‍💻 noon ␛[2J␛]0;owned␇␛[31m␍gone');

	const {active} = review.terminal.buffer;
	const rowsWithCjk = screen.split('\n').flatMap((line, row) => (line.includes('普洱茶') ? active.getLine(row) : []));
	expect(rowsWithCjk.length).toBeGreaterThan(3);
	for (const row of rowsWithCjk) expect(row.getCell(64).getChars() + row.getCell(159).getChars()).toMatch(/^│[│┃]$/);
	review.press('ry');
	expect(await review.exit()).toBe(0);
	expect(review.output()).not.toContain('\x1b]0;');
	expect(Object.keys(readFolder(review.root))).not.toContain('memory/feedback-普洱茶.md');
});

test('Ctrl+C exits 130, with the terminal restored, nothing written and no lock', async () => {
	const review = await openReview(reviewKb, {shell: '"$@"; echo "status $?"; read line; echo "read $line"'});
	await review.press(`${enter}${enter}a${enter}r`, 'Apply? [Y/n]');
	await review.press(ctrlC, 'status 130');
	// Only a terminal that is out of raw mode echoes a line, and ends it at a carriage return.
	await review.press(`typed${enter}`, /typed\nread typed/);
	expectRestored(review);
	expect(readFolder(review.root)).toEqual(reviewKb);
	expect(fs.readdirSync(review.root).sort()).toEqual(['DREAM.md', 'memory']);
	expect(fs.readdirSync(process.env.TMPDIR).filter(name => name.includes('lock'))).toEqual([]);
});

test('SIGTERM restores the terminal too', async () => {
	const review = await openReview();
	review.kill('SIGTERM');
	expect(await review.exit()).toBe(143);
	expectRestored(review);
});

test('$EDITOR gets the terminal and a private file, and the review comes back', async () => {
	const EDITOR = program(`
		const file = process.argv[2];
		console.log('mode', (fs.statSync(file).mode & 0o777).toString(8), file);
		process.stdin.once('data', typed => {
			fs.appendFileSync(file, '\\n' + typed);
			process.exit();
		});`);
	const review = await openReview(reviewKb, {env: {EDITOR}, columns: 160});
	const [, file] = /mode 600 (\S+)/.exec(await review.press(`${enter}e`, /mode \d+ \S+\.md/));
	await review.press(`Corepack pins it.${enter}`, 'your edit drops nothing');
	review.press(`${enter}ry`);
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)['memory/feedback-package-manager.md']).toContain('Corepack pins it.');
	expect(fs.existsSync(path.dirname(file))).toBe(false);
});

test('a file that changes during the review is planned again, with the answers kept', async () => {
	const review = await openReview();
	await review.press(`${enter}${enter}b${enter}r`, 'Apply? [Y/n]');
	fs.appendFileSync(path.join(review.root, 'memory/feedback-package-manager.md'), '\nCorepack pins it.\n');
	await review.press('y', 'A file changed during the review');
	await review.press(enter, /─ Merge[\s\S]*Planned again/);
	review.press('ry');
	expect(await review.exit()).toBe(0);
	const after = readFolder(review.root);
	expect(after['memory/feedback-package-manager.md']).toMatch(/Corepack pins it\./);
	expect(after).not.toHaveProperty(['memory/project-hosting.md']);
});

test('an entry that the agent appends during the review survives, and the answers are kept', async () => {
	const [ecs, vercel, late] = ['We deploy the web app to ECS.', 'We deploy the web app to Vercel.', 'The van is due.'];
	const review = await openReview({'MEMORY.md': `${ecs}\n§\n${vercel}`}, {first: '64 of 2,200 characters'});
	await review.press(`${enter}b${enter}r`, 'Apply? [Y/n]');
	fs.appendFileSync(path.join(review.root, 'MEMORY.md'), `\n§\n${late}`);
	await review.press('y', 'A file changed during the review');
	await review.press(enter, 'Apply? [Y/n]');
	review.press('y');
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)['MEMORY.md']).toBe(`${vercel}\n§\n${late}`);
});

test("a model's conflict is marked as its own, and what it cost stays in the scrollback", async () => {
	const review = await openReview(billing.files, {flags: scriptedJudge({rules: [billing.conflict]}).flags});
	expect(await review.press(enter, '─ Conflict')).toMatch(/model likely\n judge says: The worker replaced the batch/);
	review.press(`a${enter}ry`);
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)['billing-batch.md']).toContain(`~~${stale}~~`);
	expect(review.scrollback()).toMatch(/\d+ calls?/);
});

test('when the agent fails, the review can go on without it', async () => {
	const {flags} = scriptedJudge({replays: {exit: 1}});
	const review = await openReview(reviewKb, {flags, first: 'The agent failed'});
	expect(review.screen()).toMatch(/❯ Go on without it[\s\S]*failed:/);
	await review.press(enter, 'start the review');
	review.press('ry');
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)).not.toHaveProperty(['memory/feedback-use-pnpm.md']);
});

test('q cancels while an agent is still thinking', async () => {
	const {flags} = scriptedJudge({hangs: true});
	const review = await openReview(reviewKb, {flags, first: /… \d+s/});
	review.press('q');
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root)).toEqual(reviewKb);
});

test('a sync command is asked about after the screen has closed', async () => {
	const review = await openReview({...reviewKb, '.dream/config.yaml': 'sync: echo synced > marker\n'});
	await review.press('ry', '[y/N]');
	review.press(`y${enter}`);
	expect(await review.exit()).toBe(0);
	expect(readFolder(review.root).marker).toBe('synced\n');
});

test('with nothing to decide, it says so and ends; --plain never opens the screen', async () => {
	const tidy = await openReview({'a.md': 'Tea is at four.\n'}, {first: 'Dream complete.'});
	expect(await tidy.exit()).toBe(0);
	const plain = await openReview(reviewKb, {flags: ['--plain'], first: 'Apply? [Y/n]'});
	expect(plain.output()).not.toContain('\x1b[?1049h');
});

test('1,000 proposals scroll by repainting only what changed, and never wipe the scrollback', async () => {
	const review = await openReview(expiredNotes(1000), {columns: 160, rows: 50});
	await review.press(enter, ' 1 of 1000');
	const before = review.output().length;
	await review.press('j', ' 2 of 1000');
	expect(review.output().slice(before).split('\x1b[2K').length).toBeLessThan(25);
	expect(await review.press('j'.repeat(900), ' 902 of 1000')).toContain('❯ [x] feedback-0902.md');
	await review.press(`G ${esc}`, 'start the review');
	await review.press(`${tab}G`, '❯ [ ] feedback-1000.md');
	review.press('ry');
	expect(await review.exit()).toBe(0);
	expect(fs.readdirSync(path.join(review.root, 'memory'))).toEqual(['feedback-1000.md']);
	for (const wipe of ['\x1b[2J', '\x1b[3J', '\x1bc']) expect(review.output()).not.toContain(wipe);
});
