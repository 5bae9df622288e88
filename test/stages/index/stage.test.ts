import {describe, expect, test} from 'vitest';
import {measureIndex} from '../../../source/kb/index-budget.ts';
import {takeSafe} from '../../../source/pass/answers.ts';
import {claudeNote, dreamNote} from '../../support/folders.ts';
import {noteOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const index = (files, options) => runPass(files, {only: ['index'], ...options});
const manyNotes = (count, typeOf = () => 'project') =>
	Object.assign({}, ...Array.from({length: count}, (_, n) => claudeNote(`n${n}`, `w${n}a w${n}b`, {type: typeOf(n)})));
const lines = count => Array.from({length: count}, (_, n) => `- [N${n}](n${n}.md) — hook ${n}\n`).join('');

describe('in the dream layout', () => {
	const notes = {
		...dreamNote('tech-cache', 'A.', {description: 'Cache <!-- rules'}),
		...dreamNote('user-role', 'B.', {title: 'Role [lead]'}),
	};

	test('it is made, grouped by type, with the words of notes kept from acting as markup', async () => {
		expect((await index(notes)).after['MEMORY.md']).toBe(
			'# Memory\n\n## User\n\n- [Role \\[lead\\]](memory/user-role.md) — role\n\n## Tech\n\n- [Cache](memory/tech-cache.md) — Cache \\<!-- rules\n',
		);
	});

	test("it is regrouped, and keeps the owner's prose, titles and hooks", async () => {
		const before =
			'# Mine\n\nRead this first.\n\n## Stuff\n\n- [My cache](memory/tech-cache.md) — my hook\n- [Gone](memory/tech-gone.md) — old\n';
		expect((await index({...notes, 'MEMORY.md': before})).after['MEMORY.md']).toBe(
			'# Mine\n\nRead this first.\n\n## User\n\n- [Role \\[lead\\]](memory/user-role.md) — role\n\n## Tech\n\n- [My cache](memory/tech-cache.md) — my hook\n',
		);
	});
});

describe('in the claude layout', () => {
	test.each([
		['there is no index', manyNotes(3), 'safe'],
		['it links most notes', {...manyNotes(3), 'MEMORY.md': lines(2)}, 'safe'],
		['it leaves most notes out', {...manyNotes(3), 'MEMORY.md': lines(1)}, 'optional'],
		['the additions would not fit', {...manyNotes(202), 'MEMORY.md': lines(199)}, 'optional'],
		[
			'a sub-index names the rest',
			{...manyNotes(3), 'MEMORY.md': lines(2), 'MEMORY-more.md': 'See `n2.md`.'},
			undefined,
		],
	])('adding notes when %s is %s', async (_name, files, trust) => {
		expect((await index(files)).proposals[0]?.trust).toBe(trust);
	});

	test('a note is added under the heading of its type, and every other line stays', async () => {
		const before = '## Project\n- [N0](n0.md) — a\n\n## Feedback\n- [N1](n1.md) — b';
		const {after} = await index({...manyNotes(3, n => (n === 1 ? 'feedback' : 'project')), 'MEMORY.md': before});
		expect(after['MEMORY.md']).toBe(before.replace('— a\n', '— a\n- [N2](n2.md) — n2\n'));
	});

	test.each([
		['repeats another', '- [N0](n0.md) — hook 0\n', 'safe'],
		['is dead', '- [Gone](gone.md) — old news\n', 'likely'],
		['is dead and the only record of a value', '- [Gone](gone.md) — the port is 8443\n', 'optional'],
	])('dropping a line that %s is %s', async (_name, line, trust) => {
		expect((await index({...manyNotes(1), 'MEMORY.md': lines(1) + line})).proposals).toMatchObject([
			{trust, evidence: [{line: 2}]},
		]);
	});

	test('a path with backslashes is the same note', async () => {
		expect((await index({...claudeNote('sub/a', 'A.'), 'MEMORY.md': '- [A](sub\\a.md) — a\n'})).proposals).toEqual([]);
	});
});

test('the plain layout gets no new index', async () => {
	expect((await index({'a.md': 'A.'})).proposals).toEqual([]);
});

describe('over the budget', () => {
	const files = {...manyNotes(201, n => (n === 200 ? 'feedback' : 'project')), 'MEMORY.md': lines(201)};

	test('the cut is reported, and nothing moves unattended', async () => {
		const {findings, after} = await index(files, {decide: takeSafe});
		expect(findings).toMatchObject([
			{
				rule: 'index-over-budget',
				severity: 'error',
				message: expect.stringContaining('n200.md'),
				evidence: [{line: 201}],
			},
		]);
		expect(after).toEqual(files);
	});

	test('the fix keeps every note reachable, and feedback in front', async () => {
		const {after, findings} = await index(files);
		expect(findings).toEqual([]);
		expect(after['MEMORY.md']).toMatch(/n200\.md[\s\S]*\(MEMORY-project\.md\)/);
		expect(
			lines(201)
				.trim()
				.split('\n')
				.filter(line => !`${after['MEMORY.md']}${after['MEMORY-project.md']}`.includes(line)),
		).toEqual([]);
	});

	test('characters count, and comments do not', () => {
		expect(measureIndex(noteOf(`<!--\n${'x\n'.repeat(300)}-->\n\n- a\n`))).toEqual({
			lines: 1,
			characters: 3,
			cutAt: undefined,
		});
		expect(measureIndex(noteOf(`a\n${'x'.repeat(25_000)}\n`)).cutAt).toBe(2);
	});
});
