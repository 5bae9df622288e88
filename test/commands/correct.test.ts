import {expect, test} from 'vitest';
import {correctionOf, evidence, jenkinsKb} from '../support/corrections.ts';
import {readFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';

const sentence = 'Releases are cut on Buildkite.';
const textIn = kb => Object.values(readFolder(kb)).join('\n');
const fileOf = json => `${writeFolder({'fix.json': typeof json === 'string' ? json : JSON.stringify(json)})}/fix.json`;
const good = correctionOf([{note: 'release.md', quote: 'cut on Jenkins', action: 'replace', text: 'cut on Buildkite'}]);

test('one sentence corrects three places in one run, which undo takes back', async () => {
	const kb = writeFolder(jenkinsKb);
	const {stdout} = await dream(['correct', sentence, kb], {input: '\n'.repeat(10)});
	expect(stdout).toMatch(/\[Y\/n\][\s\S]*Apply\? \[Y\/n\]\nApplied as run 1\./);
	expect(textIn(kb)).not.toContain('Jenkins');
	await dream(['undo', kb], {input: 'y\n'});
	expect(readFolder(kb)).toEqual(jenkinsKb);
});

test('the end of input cancels', async () => {
	const kb = writeFolder(jenkinsKb);
	expect((await dream(['correct', sentence, kb], {input: 'y\n'})).stdout).toContain('Cancelled. No changes made.');
	expect(readFolder(kb)).toEqual(jenkinsKb);
});

test('a passage that does not line up can be typed anew', async () => {
	const kb = writeFolder(jenkinsKb);
	await dream(['correct', 'Nobody needs to tag a commit.', kb], {input: 'e\nThe 2nd job tags it.\ny\nn\ny\n'});
	expect(readFolder(kb)).toEqual({
		...jenkinsKb,
		'release.md': jenkinsKb['release.md'].replace('Tag the commit first.', 'The 2nd job tags it.'),
	});
});

test('a fact that no note holds is offered as a note, with an index line', async () => {
	const kb = writeFolder(jenkinsKb);
	await dream(['correct', 'Invoices go out through Xero.', kb], {input: 'y\ny\n'});
	expect(textIn(kb)).toMatch(/^Invoices go out through Xero\.$/m);
	expect(readFolder(kb)['MEMORY.md']).toContain('Xero');
});

test('--from prints a question and each rejection without asking, and applies the rest', async () => {
	const kb = writeFolder({...jenkinsKb, ...evidence});
	const corrections = [
		correctionOf([], {fact: 'Which is right?'}),
		{fact: 5},
		correctionOf([{note: 'x.md', action: 'supersede'}]),
		good,
	];
	const {stdout, stderr, exitCode} = await dream(['correct', '--from', fileOf({corrections}), kb], {input: 'y\ny\n'});
	expect([exitCode, stdout]).toEqual([0, expect.stringContaining('[?] Which is right?')]);
	expect(stderr).toMatch(/Correction 2 was rejected: fact[\s\S]*"x\.md" is not a note[\s\S]*"Jenkins" still stands in/);
	expect(readFolder(kb)['release.md']).toContain('cut on Buildkite');
});

test.each([
	['{"corrections": [\n  {"fact": }\n]}', 'line 2, column 12'],
	['{"fixes": []}', 'corrections'],
])('%j exits 2 and says where', async (json, place) => {
	const {stderr, exitCode} = await dream(['correct', '--from', fileOf(json), writeFolder(jenkinsKb)]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining(place)]);
});
