import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {runsWithoutForgotten} from '../../source/store/forgotten.ts';
import {runIds} from '../../source/store/history.ts';
import {purgeNotes, redactHistory} from '../../source/store/purge.ts';
import {expireHistory} from '../../source/store/retention.ts';
import {planUndo} from '../../source/store/undo.ts';
import {isCommit, killAt, recover, underFault, undo, writeRun} from '../faults/support.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {githubToken} from '../support/notes.ts';
import {dream} from '../support/run-dream.ts';

const linesOf = text => text.split(/(?<=\n)/);

const damages = Object.entries({
	empty: () => '',
	zeroed: text => '\0'.repeat(text.length),
	'cut inside its header': text => text.slice(0, 40),
	'cut after its header': text => linesOf(text)[0],
	'cut at a line': text => linesOf(text).slice(0, -1).join(''),
	'cut inside a line': text => text.slice(0, -30),
	'without a middle line': text => linesOf(text).toSpliced(1, 1).join(''),
	'with one line twice': text => text + linesOf(text)[1],
	'with a changed letter': text => text.replace('Hives', 'Hides'),
	'with a garbled key': text => text.replace('"before"', '"bxfore"'),
	'without an original text': text => text.replace('"text"', '"txet"'),
});

const start = {'bees.md': 'Hives face south.\n', 'oats.md': 'Sow oats in March.\n', 'keys.md': `${githubToken}\n`};

function spoil(file, damage) {
	const text = damage(fs.readFileSync(file, 'utf8'));
	fs.writeFileSync(file, text);
	return text;
}

/** Three runs, of which the second is damaged. */
async function kbWith(damage) {
	const root = writeFolder(start);
	await writeRun(root, {'keys.md': undefined});
	await writeRun(root, {'bees.md': undefined, 'oats.md': 'Sow oats in April.\n'});
	await writeRun(root, {'pond.md': 'Dredge the pond.\n'});
	const file = `${root}/.dream/history/2.jsonl`;
	return {root, file, damaged: spoil(file, damage)};
}

describe.each(damages)('a run that is %s', (_name, damage) => {
	test('is not undone or passed over, and the others can be undone', async () => {
		const {root, file, damaged} = await kbWith(damage);
		await undo(root);
		for (const target of [{}, {run: '2'}]) expect(() => planUndo(root, target)).toThrow(`${file} is damaged`);
		await undo(root, {run: '1'});
		expect(Object.keys(readFolder(root))).toEqual(['keys.md', 'oats.md']);
		expect(fs.readFileSync(file, 'utf8')).toBe(damaged);
	});

	test('is named and left by erasing, which clears the others', async () => {
		for (const erase of [redactHistory, (root, notify) => purgeNotes(root, [{path: 'keys.md'}], '', notify)]) {
			const {root, file, damaged} = await kbWith(damage);
			await expect(erase(root, () => {})).rejects.toThrow(file);
			expect(fs.readFileSync(`${root}/.dream/history/1.jsonl`, 'utf8')).not.toContain(githubToken);
			expect(fs.readFileSync(file, 'utf8')).toBe(damaged);
		}
	});

	test('is kept by expiry, which drops the others', async () => {
		const {root} = await kbWith(damage);
		for (let count = 0; count < 10; count++) await writeRun(root, {'pond.md': `${count}\n`});
		expireHistory(root, 0, () => {});
		expect(runIds(root).slice(0, 2)).toEqual(['2', '4']);
	});
});

test('history lists the other runs, and names the damaged one', async () => {
	const {root, file} = await kbWith(() => '');
	const {stdout, stderr, exitCode} = await dream(['history', '--json', root]);
	expect(JSON.parse(stdout)).toMatchObject({runs: [{id: '3'}, {id: '1'}], damaged: [{id: '2'}]});
	expect([stderr, exitCode]).toEqual([expect.stringContaining(`${file} is damaged: it is empty`), 0]);
});

test('--auto names a damaged run, even when it has nothing to change', async () => {
	const {root, file} = await kbWith(text => text.slice(0, -30));
	await dream(['--auto', '--offline', root]);
	expect(await dream(['--auto', '--offline', root])).toMatchObject({
		exitCode: 0,
		stderr: expect.stringContaining(file),
	});
});

test('a record with other line ends, or no last one, is whole', async () => {
	const {root} = await kbWith(text => text.trimEnd().replaceAll('\n', '\r\n'));
	await undo(root, {run: '2'});
	expect(readFolder(root)['bees.md']).toBe(start['bees.md']);
});

test('an agent is not told of a note that a damaged run may have forgotten', async () => {
	const root = writeFolder(start);
	await writeRun(root, {'bees.md': 'Hives face east.\n', 'oats.md': ''});
	await writeRun(root, {'bees.md': undefined}, {command: 'forget'});
	spoil(`${root}/.dream/history/2.jsonl`, () => '');
	expect(runsWithoutForgotten(root)).toMatchObject([{files: [{path: 'oats.md'}]}]);
});

describe.each(damages)('a journal that is %s', (_name, damage) => {
	test('stops every writer while its run is half written', async () => {
		const root = writeFolder(start);
		await underFault(root, killAt(isCommit), () => writeRun(root, {'bees.md': undefined, 'oats.md': 'Later.\n'}));
		spoil(`${root}/.dream/history/journal.jsonl`, damage);
		const before = readFolder(root);
		await expect(recover(root)).rejects.toMatchObject({
			message: expect.stringContaining('journal.jsonl is damaged'),
			hint: expect.stringMatching(/\.dream-\w+\.old/),
		});
		expect(readFolder(root)).toEqual(before);
	});

	test.each(['journal.jsonl', 'committed.jsonl'])('is otherwise kept under another name: %s', async name => {
		const {root, file, damaged} = await kbWith(damage);
		fs.renameSync(file, `${root}/.dream/history/${name}`);
		const [, kept] = /is damaged.* kept as (.*)\.$/.exec(await recover(root));
		await undo(root, {run: '3'});
		expect(readFolder(root)).not.toHaveProperty(['pond.md']);
		await expect(redactHistory(root, () => {})).rejects.toThrow(kept);
		expect(fs.readFileSync(kept, 'utf8')).toBe(damaged);
	});
});
