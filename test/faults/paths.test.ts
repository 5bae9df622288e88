import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {applyPlan} from '../../source/store/apply.ts';
import {StalePlanError} from '../../source/store/swap.ts';
import {dreamNote, readFolder, scratchFolder, today, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';
import {isCommit, killAt, recover, reset, stateOf, underFault, undo, writeRun} from './support.ts';

describe('a record that came with a stranger’s clone', () => {
	const snapshot = text => ({text, mode: 0o755, mtime: 0});

	function cloneWith(record, nameIn, header = {}) {
		const outer = writeFolder({'outside/victim.md': 'safe', 'kb/note.md': 'note', 'kb/.git/hooks/victim.md': 'safe'});
		const root = path.join(outer, 'kb');
		fs.mkdirSync(path.join(outer, 'outside/empty'));
		for (const [link, target] of Object.entries({
			out: '../outside',
			hooks: '.git/hooks',
			'link.md': '../outside/victim.md',
			dangling: '../outside/none',
		}))
			fs.symlinkSync(target, path.join(root, link));
		const name = nameIn.replace('<outer>', outer);
		const files = [{path: name, action: 'update'}];
		const lines = [
			{
				version: 1,
				id: '1',
				time: '2026-01-01T00:00:00Z',
				command: 'auto',
				proposals: [],
				files,
				remembered: [],
				...header,
			},
			{path: name, before: snapshot('planted'), after: snapshot('safe')},
		];
		writeFolder({[`.dream/history/${record}`]: lines.map(line => JSON.stringify(line)).join('\n')}, root);
		const beyond = () => [stateOf(path.join(outer, 'outside')), stateOf(path.join(root, '.git'))];
		return {root, beyond, before: beyond()};
	}

	it.each([
		...['../outside/victim.md', 'a/../../outside/victim.md', '..\\outside\\victim.md', '<outer>/outside/victim.md'],
		...['out/victim.md', 'link.md', 'dangling/new.md', 'hooks/victim.md', '.git/hooks/victim.md', '.GIT./config', ''],
	])('cannot write "%s"', async name => {
		for (const record of ['journal.jsonl', 'committed.jsonl', '1.jsonl']) {
			const {root, beyond, before} = cloneWith(record, name);
			await expect(recover(root).then(() => undo(root))).rejects.toThrow('dream will not write it');
			expect(beyond()).toEqual(before);
		}
	});

	it('cannot remove a folder outside', async () => {
		const {root, beyond, before} = cloneWith('journal.jsonl', 'note.md', {folders: ['out/empty']});
		await expect(recover(root)).rejects.toThrow('dream will not write it');
		expect(beyond()).toEqual(before);
	});
});

it.each(['.dream', '.dream/history', '.dream/lock', '.dream/.gitignore'])(
	'does not follow a symlink at %s',
	async name => {
		const [root, outside] = [writeFolder({'note.md': 'note'}), scratchFolder()];
		fs.mkdirSync(path.dirname(path.join(root, name)), {recursive: true});
		fs.symlinkSync(outside, path.join(root, name));
		await expect(writeRun(root, {'note.md': 'changed'})).rejects.toThrow('dream will not write it');
		expect(fs.readdirSync(outside)).toEqual([]);
	},
);

const fold = name => name.normalize('NFC').toLowerCase();

/** Makes a folder answer to any case and Unicode form of a name, as on macOS. */
const ignoringCase = ({call, args}) => {
	for (const index of call === 'link' || call === 'rename' ? [0, 1] : [0]) {
		if (typeof args[index] !== 'string' || !fs.existsSync(path.dirname(args[index]))) continue;
		const [folder, name] = [path.dirname(args[index]), path.basename(args[index])];
		args[index] = path.join(folder, fs.readdirSync(folder).find(other => fold(other) === fold(name)) ?? name);
	}
};

describe.each([
	['case', 'Cafe.md', 'cafe.md'],
	['Unicode form', 'cafe\u0301.md', 'caf\u00e9.md'],
])('names that differ only in %s, where they are one file', (_what, old, fresh) => {
	it('are never written over each other', async () => {
		const root = writeFolder({[old]: 'mine'});
		const {error} = await underFault(root, ignoringCase, () => writeRun(root, {[fresh]: 'other'}));
		expect(error).toBeInstanceOf(StalePlanError);
		expect(readFolder(root)).toEqual({[old]: 'mine'});
	});

	it.each(['same', 'changed'])('can be renamed, rolled back and undone with the text %s', async text => {
		const root = reset(scratchFolder(), {[old]: 'same'});
		const rename = () => writeRun(root, {[old]: undefined, [fresh]: text});
		const kill = killAt(isCommit);
		await underFault(root, step => ignoringCase(step) ?? kill(step), rename);
		for (const [job, after] of [
			[() => recover(root), {[old]: 'same'}],
			[rename, {[fresh]: text}],
			[() => undo(root), {[old]: 'same'}],
		]) {
			expect((await underFault(root, ignoringCase, job)).error).toBeUndefined();
			expect(readFolder(root)).toEqual(after);
		}
	});
});

it('keeps both of two such notes through a pass, where they are two files', async () => {
	const facts = {
		'tech-Cache': 'Redis holds sessions.',
		'tech-cache': 'Varnish fronts images.',
		'tech-cafe\u0301': 'Lunch is at noon.',
		'tech-caf\u00e9': 'Beans come from Kenya.',
	};
	const root = writeFolder(
		Object.assign({'DREAM.md': ''}, ...Object.entries(facts).map(([name, fact]) => dreamNote(name, fact))),
	);
	const held = () => Object.values(readFolder(root)).join();
	const present = Object.values(facts).filter(fact => held().includes(fact));
	await applyPlan((await runPass(root)).plan, {command: 'review', today, notify: () => {}});
	for (const fact of present) expect(held()).toContain(fact);
});
