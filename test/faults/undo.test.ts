import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {runIds} from '../../source/store/history.ts';
import {expireHistory} from '../../source/store/retention.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {messyKb, recover, reset, stateOf, undo, writeRun} from './support.ts';

const lines = 'one\ntwo\nthree\nfour\nfive\n';
const kb = () =>
	reset(scratchFolder(), {'a.md': lines, 'b.md': 'b\n', 'latin.md': Buffer.from('caf\xe9\r\n', 'latin1')});
const notesOf = root => Object.entries(stateOf(root)).filter(([name]) => !name.startsWith('.dream'));

it('restores bytes, modes, mtimes and folders', async () => {
	const root = kb();
	const before = notesOf(root);
	await writeRun(root, {'a.md': 'changed', 'latin.md': undefined, 'new/deep/c.md': 'c'});
	await undo(root);
	expect(notesOf(root)).toEqual(before);
});

it('restores an mtime to the microsecond, also one that a float of seconds falls just short of', async () => {
	const microseconds = [0, 500, 1000, 1500, 2500, 3500, 4500, 123_000, 499_999, 999_999];
	const names = microseconds.map(each => `${each}.md`);
	const root = writeFolder(Object.fromEntries(names.map(name => [name, 'old'])));
	for (const each of microseconds) fs.utimesSync(path.join(root, `${each}.md`), 0, 1.6e9 + each / 1e6 + 7e-7);
	const onDisk = () =>
		names.map(name => Number(fs.statSync(path.join(root, name), {bigint: true}).mtimeNs / 1000n) - 1.6e15);
	expect(onDisk()).toEqual(microseconds);

	await writeRun(root, Object.fromEntries(names.map(name => [name, 'new'])));
	await undo(root);
	expect(onDisk()).toEqual(microseconds);
});

it.each([
	['above', 'one\ntwo\nthree\nfour\nFIVE\n', text => `zero\n${text}`, `zero\n${lines}`],
	['below', 'ONE\ntwo\nthree\nfour\nfive\n', text => `${text}six\n`, `${lines}six\n`],
	['straight after', 'one\ntwo\nthree\nfour\nFIVE\n', text => `${text}six\n`, `${lines}six\n`],
])('keeps a later edit %s the change', async (_where, changed, edit, expected) => {
	const root = kb();
	await writeRun(root, {'a.md': changed});
	writeFolder({'a.md': edit(changed)}, root);
	expect((await undo(root)).left).toEqual([]);
	expect(readFolder(root)['a.md']).toBe(expected);
});

it('leaves files whose later edits are in the way, and sets their originals aside', async () => {
	const root = kb();
	await writeRun(root, {'a.md': 'changed\n', 'b.md': undefined, 'c.md': 'c\n'});
	const edits = {'a.md': 'mine\n', 'b.md': 'new b\n', 'c.md': 'c, edited\n'};
	writeFolder(edits, root);
	const {left} = await undo(root);
	expect(readFolder(root)).toMatchObject(edits);
	expect(left.map(({original}) => original && fs.readFileSync(original, 'utf8'))).toEqual([lines, 'b\n', undefined]);
});

it('walks back one run at a time', async () => {
	const root = kb();
	for (const text of ['first', 'second']) await writeRun(root, {'b.md': text});
	for (const text of ['first', 'b\n']) {
		await undo(root);
		expect(readFolder(root)['b.md']).toBe(text);
	}
	expect(planUndo(root, {})).toBeUndefined();
});

it('undoes a run only once, even for two who planned it together', async () => {
	const root = kb();
	await writeRun(root, {'b.md': undefined});
	const late = planUndo(root, {run: '1'});
	await undo(root, {run: '1'});
	await expect(applyUndo(root, late, () => {})).rejects.toThrow('Run 1 is already undone');
});

it('undoes an earlier run with --run, and one file with --note', async () => {
	const root = kb();
	await writeRun(root, {'a.md': undefined});
	await writeRun(root, {'b.md': undefined, 'latin.md': undefined});
	await dream(['undo', '--run', '1', root], {input: 'y\n'});
	expect(Object.keys(readFolder(root))).toEqual(['a.md']);
	await dream(['undo', '--note', 'b', root], {input: 'y\n'});
	expect(readFolder(root)).toEqual({'a.md': lines, 'b.md': 'b\n'});
	expect((await dream(['undo', '--note', 'b', root])).stdout).toBe('Nothing to undo.');
});

it('puts a run back, with what it remembered, when its undo is undone', async () => {
	const root = reset(scratchFolder(), messyKb);
	const current = () => [readFolder(root), fs.readFileSync(path.join(root, '.dream/decisions.json'), 'utf8')];
	await dream(['forget', 'Beanstalk', root], {input: 'y\n'});
	const forgotten = current();
	await undo(root);
	expect(current()[1]).not.toContain('forgotten');
	await undo(root, {run: '2'});
	expect(current()).toEqual(forgotten);
	await undo(root);
	expect(readFolder(root)).toEqual(messyKb);
});

it('opens version 1 of a run, and of a journal', async () => {
	for (const [name, job] of [
		['1.jsonl', undo],
		['journal.jsonl', recover],
	]) {
		const root = writeFolder({
			'a.md': 'after\n',
			[`.dream/history/${name}`]: fs.readFileSync('fixtures/formats/journal-1.jsonl'),
		});
		await job(root);
		expect(readFolder(root, 'latin1')).toEqual({'a.md': 'before\n', 'b.md': 'caf\xe9\n'});
	}
});

describe('retention', () => {
	async function expire(days) {
		const root = kb();
		const time = new Date(Date.now() - 400 * 86_400_000).toISOString();
		await writeRun(root, {'b.md': undefined}, {time});
		for (let run = 2; run <= 12; run++) await writeRun(root, {'a.md': `${run}`}, {time});
		const said = [];
		expireHistory(root, days, message => said.push(message));
		return {oldest: runIds(root)[0], said};
	}

	it('drops runs older than a year but for the last ten, and names each note whose last copy goes', async () => {
		expect(await expire()).toEqual({oldest: '3', said: [expect.stringMatching(/^Run 1 .* last copy .*: b\.md\.$/)]});
	});

	it.each([500, null])('keeps them with history: %s', async days => {
		expect(await expire(days)).toEqual({oldest: '1', said: []});
	});
});
