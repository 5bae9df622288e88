import fs from 'node:fs';
import {execa} from 'execa';
import {describe, expect, test} from 'vitest';
import {daysAgo, dreamNote, readFolder, scratchFolder, writeFolder} from '../../support/folders.ts';
import {entry} from '../../support/run-dream.ts';

const notes = {'DREAM.md': '', ...dreamNote('tech-tram', 'The tram stops at midnight.', {updated: daysAgo(900)})};

/** `line` is a shell command, in which `dream` is the built one and `$1` the KB. */
const shell = (line, kb) =>
	execa('sh', ['-c', `dream() { node "$0" "$@"; }; ${line}`, entry, kb], {input: 'y\n', reject: false});

describe.skipIf(!fs.existsSync('/dev/full'))('a full disk', () => {
	test.each(['list "$1"', 'check --json "$1"', '--offline "$1"', '--version', '--help'])(
		'on stdout fails dream %s, with nothing written',
		async args => {
			const kb = writeFolder(notes);
			const {stderr, exitCode} = await shell(`dream ${args} >/dev/full`, kb);
			expect([stderr, exitCode]).toEqual([expect.stringContaining('output cannot be written: the disk is full'), 1]);
			expect(stderr).not.toMatch(/^\s+at /m);
			expect(readFolder(kb)).toEqual(notes);
		},
	);

	test('on stdout fails --auto only if it changed nothing, and leaves no lock behind', async () => {
		const kb = writeFolder(notes);
		const auto = () => shell('dream --auto --offline "$1" >/dev/full', kb);
		expect(await auto()).toMatchObject({exitCode: 0, stderr: expect.stringContaining('The changes were made')});
		expect(readFolder(kb)).not.toHaveProperty(['memory/tech-tram.md']);
		expect((await auto()).exitCode).toBe(1);
		const names = [...fs.readdirSync(process.env.TMPDIR), ...fs.readdirSync(`${kb}/.dream`)];
		expect(names.filter(name => name.includes('lock'))).toEqual([]);
	});

	test('on stdout does not fail an undo that was made', async () => {
		const kb = writeFolder(notes);
		expect(
			(await shell('dream --auto --offline "$1" </dev/null; dream undo --json "$1" >/dev/full', kb)).exitCode,
		).toBe(0);
		expect(readFolder(kb)).toMatchObject(notes);
	});

	test('on stderr changes neither the result nor the status', async () => {
		const kb = writeFolder(notes);
		const report = {exitCode: 0, stdout: expect.stringContaining('tech-tram.md')};
		expect(await shell('dream --dry-run --offline "$1" 2>/dev/full', kb)).toMatchObject(report);
		expect((await shell('dream list "$1/missing" 2>/dev/full', kb)).exitCode).toBe(2);
	});
});

test('output that fits only in part is a failure', async () => {
	const kb = writeFolder(Object.assign({}, ...[...'abcdefghijkl'].map(name => dreamNote(`tech-${name}`, name))));
	const {stderr, exitCode} = await shell(`ulimit -f 1; dream list --json "$1" >${scratchFolder()}/list.json`, kb);
	expect([stderr, exitCode]).toEqual([expect.stringContaining('the file is too large'), 1]);
});

test('a reader that has gone does not stop a run', async () => {
	const kb = writeFolder(notes);
	expect((await shell('dream --auto --offline "$1" | :', kb)).stderr).toBe('');
	expect(readFolder(kb)).not.toHaveProperty(['memory/tech-tram.md']);
});
