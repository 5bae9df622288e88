import fs from 'node:fs';
import {expect, test} from 'vitest';
import {daysAgo, dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';

const fact = 'The kiln cools for two days before it is opened.';
const expired = (name, body, days = 600) => dreamNote(name, body, {description: 'kiln', updated: daysAgo(days)});
const twins = {...expired('tech-kiln', fact), ...expired('tech-cooling', fact, 550)};

const auto = (kb, ...flags) => dream(['--auto', '--offline', ...flags, kb]);
const notesIn = kb => Object.keys(readFolder(kb)).filter(name => name.startsWith('memory/'));

async function mergedAndUndone(flags = () => []) {
	const kb = writeFolder({'DREAM.md': '', ...twins});
	expect((await auto(kb, '--skip', 'prune')).stdout).toContain('merged=1');
	const gone = Object.keys(twins).find(name => !notesIn(kb).includes(name));
	await dream(['undo', ...flags(gone), kb], {input: 'y\n'});
	expect(notesIn(kb)).toHaveLength(2);
	return kb;
}

test.each([
	['undo', () => []],
	['undo --note', gone => ['--note', gone]],
])('after %s, neither a prune nor another merge removes the notes', async (_name, flags) => {
	const kb = await mergedAndUndone(flags);
	writeFolder({...expired('tech-glaze', 'Glazes are mixed outdoors.'), ...expired('tech-oven', fact, 1)}, kb);
	await auto(kb);
	await auto(kb);
	expect(notesIn(kb)).toEqual(expect.arrayContaining(Object.keys(twins)));
	expect(notesIn(kb)).not.toContain('memory/tech-glaze.md');
});

test("the owner's edit of a note ends its hold", async () => {
	const kb = await mergedAndUndone();
	writeFolder(expired('tech-kiln', 'Shelves are washed with alumina.'), kb);
	await auto(kb);
	expect(notesIn(kb)).toEqual(['memory/tech-cooling.md']);
});

test("dream's own edit does not", async () => {
	const kb = writeFolder({'DREAM.md': '', ...expired('tech-kiln', 'Please note that the kiln cools for two days.')});
	await auto(kb, '--skip', 'compact');
	await dream(['undo', kb], {input: 'y\n'});
	await auto(kb);
	expect(readFolder(kb)['memory/tech-kiln.md']).not.toContain('Please note');
	expect((await auto(kb)).stdout).toContain('pruned=0');
	const later = await dream(['--dry-run', '--json', '--offline', '--as-of', daysAgo(-900), kb]);
	expect(JSON.parse(later.stdout).proposals).toContainEqual(expect.objectContaining({stage: 'prune', trust: 'likely'}));
});

test('an undo that remembered only its proposals holds their notes too', async () => {
	const kb = await mergedAndUndone();
	const recordOf = id => fs.readFileSync(`${kb}/.dream/history/${id}.jsonl`, 'utf8').split('\n');
	const decisions = JSON.parse(recordOf(1)[0]).proposals.map(({key}) => ({kind: 'undone', key}));
	const [header, ...writes] = recordOf(2);
	const record = [JSON.stringify({...JSON.parse(header), remembered: decisions}), ...writes].join('\n');
	writeFolder({'.dream/history/2.jsonl': record, '.dream/decisions.json': JSON.stringify({version: 1, decisions})}, kb);
	await auto(kb);
	expect(notesIn(kb)).toHaveLength(2);
});
