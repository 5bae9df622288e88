import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {kbsNear} from '../../source/clients/known-kbs.ts';
import {projectOf} from '../../source/clients/project.ts';
import {loadKb} from '../../source/kb/load.ts';
import {locateKb} from '../../source/kb/locate.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {purgeNotes} from '../../source/store/purge.ts';
import {kbCacheFolder} from '../../source/support/user-folders.ts';
import {systemError} from '../faults/support.ts';
import {claudeNote, readFolder, today, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';
import {ignoreCase, replace} from './simulate.ts';

const notify = () => {};

describe('on a disk that ignores case', () => {
	test('a purge erases what was cached under another spelling of the KB', async () => {
		const top = writeFolder({'Notes/a.md': 'A.'});
		ignoreCase();
		const cache = writeFolder({'judge/calls.jsonl': 'A.'}, kbCacheFolder(locateKb(path.join(top, 'notes'))));
		await purgeNotes(locateKb(path.join(top, 'NOTES')), [{path: 'a.md'}], '', notify);
		expect(fs.existsSync(cache)).toBe(false);
	});

	test('the notes in Memory/ are found', () => {
		const root = writeFolder({'MEMORY.md': '- [A](Memory/a.md)\n', 'Memory/a.md': 'A.'});
		ignoreCase();
		expect(loadKb(root).notes.map(note => note.path)).toEqual(['Memory/a.md']);
	});

	test('a pass keeps a memory.md, makes no index over it, and says why', async () => {
		const files = {...claudeNote('memory', 'The server has 64 GB.'), ...claudeNote('deploys', 'Deploy on Mondays.')};
		const root = writeFolder(files);
		ignoreCase();
		const {plan} = await runPass(root);
		await applyPlan(plan, {command: 'review', today, notify});
		expect(readFolder(root)).toEqual(files);
		expect(plan.before.kb.findings.map(({message}) => message)).toEqual([expect.stringContaining('no index is kept')]);
	});

	test('a dream.md holds no house rules', () => {
		const root = writeFolder({'dream.md': 'I was flying.'});
		ignoreCase();
		expect(loadKb(root).kb.settings.houseStyle).toBeUndefined();
	});

	test.each(['docs/memory.md', 'dream.md', 'docs/Memory/Memory.md'])('%s marks no KB in a repository', name => {
		const top = writeFolder({'.git/HEAD': '', 'docs/a.md': '', [name]: 'Text.'});
		ignoreCase();
		expect(kbsNear(projectOf(path.join(top, 'docs')))).toEqual([]);
	});
});

test.each([
	['a mapped drive', () => '//server/share/notes'],
	[
		'a virtual disk',
		() => {
			throw systemError('EISDIR');
		},
	],
])('a KB on %s keeps its path', (_disk, native) => {
	const root = writeFolder({'a.md': 'A.'});
	replace(fs.realpathSync, 'native', native);
	expect(locateKb(root)).toBe(root);
});
