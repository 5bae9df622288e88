import fs from 'node:fs';
import {beforeEach, expect, test} from 'vitest';
import {StalePlanError} from '../../source/store/swap.ts';
import {systemError, underFault, undo, writeRun} from '../faults/support.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {pretendPlatform} from './simulate.ts';

const before = {'a.md': 'old', 'b.md': 'gone'};
const changes = {'a.md': 'new', 'b.md': undefined, 'c.md': 'made'};
const after = {'a.md': 'new', 'c.md': 'made'};

const isRenameOnto = (name, {call, args}) => call === 'rename' && args[1].endsWith(name);

function withoutLinks({call}) {
	if (call === 'link') throw systemError('EISDIR');
}

beforeEach(() => pretendPlatform('win32'));

test('on FAT, where a hard link fails as "a folder", a run is written and undone', async () => {
	const root = writeFolder(before);
	expect((await underFault(root, withoutLinks, () => writeRun(root, changes))).error).toBeUndefined();
	expect(readFolder(root)).toEqual(after);
	expect((await underFault(root, withoutLinks, () => undo(root))).error).toBeUndefined();
	expect(readFolder(root)).toEqual(before);
});

test.each(['EPERM', 'EBUSY', 'EACCES'])('a run outlasts a passing %s at each rename and removal', async code => {
	const root = writeFolder(before);
	const [refused, notices] = [new Set(), []];
	const scanner = ({call, args}) => {
		const key = `${call} ${args[0]}`;
		if (!['rename', 'rm'].includes(call) || key.endsWith('lock') || refused.has(key) || !fs.existsSync(args[0])) return;
		refused.add(key);
		throw systemError(code);
	};
	const {error} = await underFault(root, scanner, () => writeRun(root, changes, {notify: text => notices.push(text)}));
	expect([error, notices, readFolder(root)]).toEqual([undefined, [], after]);
	expect(refused.size).toBeGreaterThan(5);
});

test.each([
	['NTFS', () => {}],
	['FAT', withoutLinks],
])('on %s, what a sync client saved while it kept the file busy is kept', async (_disk, disk) => {
	const root = writeFolder(before);
	let hasSaved = false;
	const syncClient = step => {
		disk(step);
		if (hasSaved || !isRenameOnto('a.md', step)) return;
		hasSaved = true;
		fs.rmSync(`${root}/a.md`);
		fs.writeFileSync(`${root}/a.md`, 'theirs');
		throw systemError('EBUSY');
	};
	expect((await underFault(root, syncClient, () => writeRun(root, changes))).error).toBeInstanceOf(StalePlanError);
	expect(readFolder(root)).toEqual({...before, 'a.md': 'theirs'});
});

test('a file that stays busy ends the run, which is rolled back', async () => {
	const root = writeFolder(before);
	const holder = step => {
		if (isRenameOnto('committed.jsonl', step)) throw systemError('EBUSY');
	};
	expect((await underFault(root, holder, () => writeRun(root, changes))).error.message).toContain('cannot be written');
	expect(readFolder(root)).toEqual(before);
});
