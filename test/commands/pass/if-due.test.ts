import fs from 'node:fs';
import path from 'node:path';
import {execa} from 'execa';
import {expect, test} from 'vitest';
import {isDue, lastRunFile, recordRun} from '../../../source/store/last-run.ts';
import {readDuration} from '../../../source/support/durations.ts';
import {claudeNote, readFolder, scratchFolder, writeFolder} from '../../support/folders.ts';
import {dream, entry} from '../../support/run-dream.ts';

const hour = 3_600_000;
const notDue = '[dream --auto] not due yet — skipping.';
const newKb = folder => writeFolder(claudeNote('fonts', 'Headings are set in Inter.'), folder);
const runIfDue = async (kb, options) => (await dream(['--auto', '--if-due', '24h', kb], options)).stdout;

test.each([
	['90m', 1.5 * hour],
	['1h 30m', 1.5 * hour],
	['1.5D', 36 * hour],
	['0s', 0],
	['24', undefined],
	['-1h', undefined],
	['1month', undefined],
	['', undefined],
])('the duration %j is %j', (typed, expected) => expect(readDuration(typed)).toBe(expected));

test('a run is due once in each interval, for each KB', async () => {
	const kb = newKb();
	expect(await runIfDue(kb)).toContain(`kb=${kb}`);
	const before = readFolder(writeFolder({'.dream/inbox/a.md': 'The queue holds 40 jobs.'}, kb));
	expect(await runIfDue(kb)).toBe(notDue);
	expect(readFolder(kb)).toEqual(before);
	expect(await runIfDue(newKb())).toContain('kb=');
	recordRun(kb, Date.now() - 25 * hour);
	await runIfDue(kb);
	expect(readFolder(kb)).not.toEqual(before);
});

test('a run that failed or was skipped does not count', async () => {
	const kb = writeFolder({'.dream/config.yaml': 'layout: [\n'}, newKb());
	expect((await dream(['--auto', '--if-due', '24h', kb])).exitCode).toBe(2);
	fs.rmSync(`${kb}/.dream/config.yaml`);
	expect(await runIfDue(kb, {env: {TMPDIR: writeFolder({'dream_auto.lock': ''})}})).toContain(
		'another run in progress',
	);
	expect(await runIfDue(kb)).toContain('kb=');
});

test('a record of format 1 holds a run back, unless it is from the future or broken', () => {
	const time = Date.parse('2026-06-01T03:00:00Z');
	fs.cpSync('fixtures/formats/last-run-1.json', lastRunFile('/kb'));
	expect([hour, 24 * hour, -hour].map(age => isDue('/kb', 24 * hour, time + age))).toEqual([false, true, true]);
	fs.writeFileSync(lastRunFile('/kb'), '{');
	expect(isDue('/kb', 24 * hour, time + hour)).toBe(true);
});

test('a bad duration exits 2', async () => {
	expect((await dream(['--auto', '--if-due', 'daily', newKb()])).exitCode).toBe(2);
});

const recipes = fs.readFileSync('docs/scheduling.md', 'utf8');
const everyMatch = pattern => [...recipes.matchAll(pattern)].map(([, value]) => value);

test.each([
	[
		'cron',
		() => ({command: ['sh', '-c', everyMatch(/^\d+ \* \* \* \* (.*)/gm)[0]], path: everyMatch(/^PATH=(.*)/gm)[0]}),
	],
	[
		'systemd',
		home => ({
			command: everyMatch(/^ExecStart=\S+ (.*)/gm)[0]
				.replaceAll('%h', home)
				.split(' '),
			path: everyMatch(/^Environment=PATH=(.*)/gm)[0],
		}),
	],
	[
		'launchd',
		() => ({
			command: ['sh', '-c', everyMatch(/<string>(dream .*)<\/string>/g)[0]],
			path: everyMatch(/<key>PATH<\/key>\s*<string>(.*)</g)[0],
		}),
	],
])("the command in the %s recipe runs in a scheduler's bare environment", async (_, recipeFor) => {
	const home = scratchFolder();
	const kb = newKb(path.join(home, 'notes'));
	const bin = scratchFolder();
	fs.symlinkSync(entry, `${bin}/dream`);
	const recipe = recipeFor(home);
	const [program, ...args] = recipe.command;
	// The recipe's own PATH has to be filled in, so it is replaced here.
	expect(recipe.path).toMatch(/^\/path\/to\/node\/bin:/);
	await execa(program, args, {extendEnv: false, env: {HOME: home, TMPDIR: home, PATH: `${bin}:${process.env.PATH}`}});
	expect(readFolder(kb)['MEMORY.md']).toContain('fonts.md');
});
