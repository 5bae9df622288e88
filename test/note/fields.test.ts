import {expect, test} from 'vitest';
import {readDay} from '../../source/note/dates.ts';
import {setFields} from '../../source/note/set-fields.ts';
import {applySplices} from '../../source/note/splice.ts';
import {fieldsOf, noteOf} from '../support/notes.ts';

const read = lines => fieldsOf(`---\n${lines}\n---\nBody`);

test.each([
	['pinned: yes', {pinned: true}],
	['Pinned: TRUE', {pinned: true}],
	['pinned: false # for now', {pinned: false}],
	['pinned:true', {pinned: true}],
	['tags: a, b', {tags: ['a', 'b']}],
	['tags:\n- a\n- b', {tags: ['a', 'b']}],
	['tags: #a #b', {tags: ['a', 'b']}],
	['confidence: 80%', {confidence: 0.8}],
	['confidence: 0,8', {confidence: 0.8}],
	['updated: 2026/6/1', {updated: '2026-06-01'}],
	['updated: "1 June 2026"', {updated: '2026-06-01'}],
	['modified: 2026-06-01T23:30:00.000Z', {updated: '2026-06-01'}],
	['metadata:\n  type: Feedback\n  pinned: true', {type: 'feedback', pinned: true}],
	['metadata: {type: user}', {type: 'user'}],
	['description: Gotcha: x', {description: 'Gotcha: x'}],
	['description: fixes #12', {description: 'fixes #12'}],
	['description: >\n  two\n  lines', {description: 'two lines'}],
	['description: "abc "def" ghi"\nmetadata:\n  type: project', {description: 'abc "def" ghi', type: 'project'}],
	['name: 007', {name: '007'}],
	['name: cafe\u0301', {name: 'café'}],
])('%j is read as people mean it', (lines, expected) => {
	expect(read(lines)).toMatchObject({...expected, unreadable: []});
});

test('missing fields have their defaults', () => {
	expect(read('name: x')).toMatchObject({type: 'unknown', confidence: 0.5, pinned: false, updated: undefined});
});

test.each([
	'updated: 03/04/2026',
	'updated: 2026-13-45',
	'pinned: perhaps',
	'confidence: high',
	'confidence: 80',
	'type: a\ntype: b',
	'type: a\nstray words',
])('%j is a doubt, not a guess', lines => {
	expect(read(lines).unreadable).toHaveLength(1);
});

test.each([
	['25/12/2026', '2026-12-25'],
	['12/25/2026', '2026-12-25'],
	['June 1st, 2026', '2026-06-01'],
	['1. März 2026', '2026-03-01'],
	['1 de junio de 2026', '2026-06-01'],
	['2026年6月1日', '2026-06-01'],
	['31 February 2026', undefined],
])('the date %s', (typed, day) => {
	expect(readDay(typed)).toBe(day);
});

test('a blank line may come before the frontmatter, and two rules around prose are not frontmatter', () => {
	expect(fieldsOf('\n---\ntype: user\n---\n').type).toBe('user');
	expect(noteOf('---\nJust prose.\n---\nMore.').frontmatter).toBeUndefined();
});

test('frontmatter is never executed, and an alias bomb is never expanded', () => {
	expect(fieldsOf('---js\n{type: (globalThis.wasRun = true)}\n---\n').unreadable).toHaveLength(1);
	expect(globalThis.wasRun).toBeUndefined();
	const levels = Array.from(
		{length: 30},
		(_, level) => `  l${level + 1}: &l${level + 1} [*l${level}, *l${level}, *l${level}]`,
	);
	const bomb = noteOf(`---\ntags:\n  l0: &l0 [x]\n${levels.join('\n')}\n---\n`);
	expect(bomb.frontmatter.entries[0].fault).toBe('rejected');
});

test('setting fields keeps comments, quotes and order, and nests a new field as its neighbours are', () => {
	const text = "---\n# mine\nname: 'x'\nmetadata:\n  updated: 2020-01-01 # by hand\n---\nBody";
	expect(applySplices(text, setFields(text, {updated: '2026-01-01', source: 'dream'}))).toBe(
		"---\n# mine\nname: 'x'\nmetadata:\n  updated: 2026-01-01 # by hand\n  source: dream\n---\nBody",
	);
});
