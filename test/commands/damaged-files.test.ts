import fs from 'node:fs';
import {expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {daysAgo, dreamNote, readFolder, today, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {runPass} from '../support/run-pass.ts';
import {userSays, writeTranscript} from '../support/transcripts.ts';

const conflict = (ours, theirs) =>
	`${'<'.repeat(7)} HEAD\n${ours}\n${'='.repeat(7)}\n${theirs}\n${'>'.repeat(7)} dev\n`;
const notes = {'DREAM.md': '', ...dreamNote('tech-ferry', 'The ferry leaves from pier four.', {updated: daysAgo(900)})};
const config = conflict('retention: {tech: null}', 'retention: {tech: 30}');

test.each([
	['.dream/config.yaml', config, 'conflict markers at line 1'],
	['.dream/config.yaml', 'retention: [1', 'cannot be read'],
	['.dream/decisions.json', `{\n${conflict('"a": 1', '"a": 2')}}`, 'conflict markers at line 2'],
	['.dream/decisions.json', '', 'cannot be read'],
	['.dream/decisions.json', '{"decisions": 4}', 'expected 1'],
	['state.json', '{oops', 'cannot be read'],
	['.agent/state.json', '[]', 'expected object'],
	['.dream/state.json', '\0\0\0\0', 'cannot be read'],
	['DREAM.md', conflict('```yaml\nretention: {tech: 30}\n```', '```yaml\nretention: {tech: null}\n```'), 'conflict'],
])('%s that holds %j is named, and the notes are still read', (name, text, cause) => {
	const loaded = loadKb(writeFolder({...notes, [name]: text}));
	expect(loaded.notes).toHaveLength(1);
	expect(loaded.kb.findings).toMatchObject([
		{severity: 'error', notes: [name], message: expect.stringContaining(cause)},
	]);
	expect(loaded.kb.damage).toHaveLength(1);
});

test.each([[['context']], [['search', 'ferry']], [['list']]])('%j reads on, with a warning', async args => {
	const {stdout, stderr, exitCode} = await dream([...args, writeFolder({...notes, '.dream/config.yaml': config})]);
	expect([stdout, exitCode]).toEqual([expect.stringContaining('ferry'), 0]);
	expect(stderr).toContain('.dream/config.yaml cannot be read: it has git conflict markers');
});

test('check reports it, and calls no note stale', async () => {
	const {stdout, exitCode} = await dream(['check', writeFolder({...notes, '.dream/config.yaml': config})]);
	expect([stdout, exitCode]).toEqual([expect.stringMatching(/^\.dream\/config.yaml:1 damaged-file /), 1]);
	expect(stdout).not.toContain(' stale ');
});

test.each([
	['--auto', () => ['--auto', '--offline']],
	['a review', () => ['--offline']],
	['forget', () => ['forget', 'ferry']],
	['undo', () => ['undo']],
	['capture', () => ['capture', writeTranscript([userSays('Remember that the ferry is late on Sundays.')])]],
])('%s refuses', async (_name, args) => {
	const kb = writeFolder({...notes, '.dream/config.yaml': config});
	const {stderr, exitCode} = await dream([...args(), kb], {input: 'y\n'});
	expect([stderr, exitCode]).toEqual([expect.stringContaining('git conflict markers'), 2]);
	expect([readFolder(kb), fs.readdirSync(`${kb}/.dream`)]).toEqual([notes, ['config.yaml']]);
});

test('a conflict that arrives during a review stops the write', async () => {
	const {root, plan} = await runPass(notes);
	writeFolder({'.dream/config.yaml': config}, root);
	await expect(applyPlan(plan, {command: 'review', today, notify() {}})).rejects.toThrow('conflict markers');
	expect(readFolder(root)).toEqual(notes);
});

test('only a higher version is taken for a newer dream', () => {
	const load = version => loadKb(writeFolder({...notes, '.dream/config.yaml': `version: ${version}\n`}));
	const hint = text => expect.objectContaining({hint: expect.stringContaining(text)});
	expect(load('"1"').kb.damage).toEqual([]);
	expect(() => load('one')).toThrow(hint('Correct that value'));
	expect(() => load('2')).toThrow(hint('upgrade'));
});
