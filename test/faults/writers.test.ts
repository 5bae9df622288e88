import fs from 'node:fs';
import path from 'node:path';
import {Client} from '@modelcontextprotocol/client';
import {StdioClientTransport} from '@modelcontextprotocol/client/stdio';
import {execa} from 'execa';
import {expect, it} from 'vitest';
import {listRuns} from '../../source/store/history.ts';
import {dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {dream, entry} from '../support/run-dream.ts';
import {messyKb, stateOf, writeRun} from './support.ts';

const subjects = ['billing', 'search', 'email', 'uploads'];
const remarks = ['The wiki moved to Notion.', 'Standup starts at 09:30.'];

it('loses no edit and leaves no lock with ten writers at once', async () => {
	// Each edited note lacks its name and links to one that goes, so the writers have reason to rewrite it.
	const edited = subjects.map(subject =>
		dreamNote(`project-${subject}`, `See [[tech-expired]] and [[tech-zebra]] about ${subject}.`, {name: undefined}),
	);
	const root = writeFolder(
		Object.assign(
			{},
			messyKb,
			...edited,
			dreamNote('tech-zebra', 'Zebra prints labels.'),
			dreamNote('tech-yak', 'Yak signs builds.'),
			dreamNote('tech-kiwi', 'Kiwi counts visits.'),
		),
	);
	const temporaries = [];
	const run = args => {
		temporaries.push(scratchFolder());
		return dream([...args, root], {input: 'y\n', env: {TMPDIR: temporaries.at(-1)}});
	};
	const remember = async text => {
		const client = new Client({name: 'test', version: '1'});
		await client.connect(
			new StdioClientTransport({command: 'node', args: [entry, 'mcp', root], env: {...process.env}, stderr: 'ignore'}),
		);
		const {isError, content} = await client.callTool({name: 'remember', arguments: {text}});
		await client.close();
		return {exitCode: isError ? 1 : 0, stderr: content[0].text};
	};
	const [auto, undo] = [['--auto', '--offline'], ['undo']];

	await writeRun(root, {'memory/tech-kiwi.md': undefined});
	const notes = edited.map(note => path.join(root, Object.keys(note)[0]));
	const editor = execa('node', ['test/faults/editor.mjs', path.join(root, '.dream/history'), ...notes]);
	const commands = [auto, auto, auto, auto, ['forget', 'zebra prints'], ['forget', 'yak'], undo, undo];
	const results = await Promise.all([...commands.map(run), ...remarks.map(remember)]);
	editor.stdin.end();
	const count = Number((await editor).stdout);

	// A writer may lose the race, and then says so.
	for (const {exitCode, stderr} of results)
		if (exitCode !== 0)
			expect(stderr).toMatch(/changed after dream read it|already undone|another program is changing it/);
	expect(listRuns(root).length).toBeGreaterThan(1);
	expect(Object.keys(stateOf(root)).filter(name => /lock|\.dream-|journal|committed/.test(name))).toEqual([]);
	expect(temporaries.flatMap(folder => fs.readdirSync(folder))).toEqual([]);

	const text = Object.values(readFolder(root)).join('\n');
	expect(count).toBeGreaterThan(0);
	expect(Array.from({length: count}, (_, n) => `T${n}x`).filter(ticket => !text.includes(ticket))).toEqual([]);
	for (const fact of [...remarks, 'pnpm']) expect(text).toContain(fact);
	expect((await run(auto)).exitCode).toBe(0);
});
