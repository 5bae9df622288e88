import {expect, test} from 'vitest';
import {inspect} from '../../source/checks/inspect.ts';
import {layouts} from '../../source/kb/layouts.ts';
import {loadKb} from '../../source/kb/load.ts';
import {takeSafe} from '../../source/pass/answers.ts';
import {updatedField} from '../../source/pass/proposal.ts';
import {daysAgo, today, writeFolder} from '../support/folders.ts';
import {noteOf} from '../support/notes.ts';
import {runPass} from '../support/run-pass.ts';

const findingsIn = (text, layout = 'claude') =>
	inspect(loadKb(writeFolder({'a.md': text}), {layout}), today).map(({rule, evidence}) => [rule, evidence[0].line]);

test.each(['updated_at', 'updatedAt', 'Last-Updated', 'last updated', 'lastModified', 'TIMESTAMP'])(
	'%s is read as updated, and written as it is spelt',
	key => {
		const note = noteOf(`---\ncreated: 2020-01-01\n${key}: 2026-03-05\n---\n`);
		expect(note.lastChanged).toBe('2026-03-05');
		expect(updatedField(note, today, layouts.claude)).toEqual({[key.toLowerCase()]: today});
	},
);

test.each([
	['a key under a plain value', 'description: Oven\n  pinned: true', 5],
	['a key under a quoted value', 'description: "Oven"\n\tPinned: yes', 5],
	['a key under a list', 'tags:\n  - oven\n  authority: user', 6],
	['a key under a nested value', 'metadata:\n  status: active\n    updated_at: 2026-12-01', 6],
	['an ambiguous date', 'updated: 03/04/2026\ndescription: Oven: hot', 4],
])('%s is reported, and its note is left alone unattended', async (_name, lines, line) => {
	const text = `---\ntype: feedback\ncreated: ${daysAgo(900)}\n${lines}\n---\nThe oven ran hot.\n`;
	expect(findingsIn(text)).toEqual([['unreadable-field', line]]);
	const {after} = await runPass({'a.md': text}, {layout: 'dream', decide: takeSafe});
	expect(after['a.md']).toBe(text);
});

test.each([
	['a block of text', 'description: |\n  type: anything'],
	['a map of its own', 'origin:\n  source: chat'],
	['a wrapped sentence', 'description: The oven\n  runs hot'],
])('%s is no indented key', (_name, lines) => {
	expect(findingsIn(`---\n${lines}\n---\nA.\n`)).toEqual([]);
});

test('fences that other programs miss are reported', () => {
	const long = `---\ndescription: a\ntags:\n${'  - x\n'.repeat(27)}---\nA.\n`;
	expect(findingsIn('\n---\ntype: user\n---\nA.\n')).toEqual([['frontmatter', 2]]);
	expect(findingsIn('---\ntype: user\n...\nA.\n')).toEqual([['frontmatter', 3]]);
	expect(findingsIn(long)).toEqual([['frontmatter', 31]]);
	expect(findingsIn(long, 'plain')).toEqual([]);
	expect(findingsIn(long.replace('  - x\n', ''))).toEqual([]);
});

test('a rename that needs a person holds up no repair', async () => {
	const files = {
		'DREAM.md': '',
		'README.md': 'See [it](memory/oven.md).\n',
		'memory/oven.md': '---\ntype: tech\ndescription: Oven: hot\n---\nA.\n',
	};
	const {after} = await runPass(files, {only: ['frontmatter'], decide: takeSafe});
	expect(after['memory/oven.md']).toContain('description: "Oven: hot"');
	expect((await runPass(files, {only: ['frontmatter']})).after['memory/tech-oven.md']).toContain('name: tech-oven');
});
