import {expect, test} from 'vitest';
import {daysAgo, dreamNote} from '../support/folders.ts';
import {bodyOf, fieldsOf} from '../support/notes.ts';
import {runPass} from '../support/run-pass.ts';

const relink = (files, options) => runPass(files, {only: ['relink'], ...options});
const target = dreamNote('tech-migrations', 'Schema changes go forward. See [[user-a]].');
const linking = body => ({...target, ...dreamNote('user-a', body)});

test('a misspelt link with one clear target is repaired: safely in dream, with a person elsewhere', async () => {
	const {after, proposals} = await relink(linking('See [[tech-migratoins|this]].'));
	expect(bodyOf(after['memory/user-a.md'])).toBe('See [[tech-migrations|this]].');
	expect([
		proposals[0].trust,
		(await relink(linking('See [[tech-migratoins]].'), {layout: 'claude'})).proposals[0].trust,
	]).toEqual(['safe', 'likely']);
});

test('a link that stays broken loses its markup in dream, and is only reported in claude', async () => {
	const files = linking('See [[tech-migrations]], [[tech-migrations-2|round two]] and [docs](../../docs/x.md).');
	expect(bodyOf((await relink(files)).after['memory/user-a.md'])).toBe(
		'See [[tech-migrations]], round two and [docs](../../docs/x.md).',
	);
	const {after, findings} = await relink(files, {layout: 'claude'});
	expect(after).toEqual(files);
	expect(findings).toMatchObject([{rule: 'broken-link', severity: 'info'}]);
});

test('a link that resolves loosely is not rewritten', async () => {
	const files = linking('See [[Migrations]].');
	expect((await relink(files)).after).toEqual(files);
});

test('an orphan is linked to its nearest note, outside its locked section, and keeps its date', async () => {
	const others = {...linking('Tea is served. [[tech-migrations]]')};
	const {after} = await relink({
		...others,
		...dreamNote('tech-b', 'Schema changes need review.\n\n## Spec (locked)\n\nFixed.'),
	});
	expect(bodyOf(after['memory/tech-b.md'])).toBe(
		'Schema changes need review.\n\nRelated: [[tech-migrations]]\n\n## Spec (locked)\n\nFixed.',
	);
	expect(fieldsOf(after['memory/tech-b.md']).updated).toBe(daysAgo(10));
});

test('tag variants fold into the vocabulary, or else into the usual spelling', async () => {
	const tagged = (name, tags) => dreamNote(`user-${name}`, 'See [[tech-migrations]].', {tags});
	const {after} = await relink({
		'DREAM.md': '## Tags\n\ndeploy, testing\n',
		...target,
		...tagged('a', '[Deployment, tests, APIs, css]'),
		...tagged('b', '[api, cs]'),
		...tagged('c', '[api]'),
	});
	expect(fieldsOf(after['memory/user-a.md']).tags).toEqual(['deploy', 'testing', 'api', 'css']);
});

test('a file that dream may not change, and that names a moved note, is reported', async () => {
	const files = {'README.md': 'Start at memory/steps.md', ...dreamNote('steps', 'Text.', {type: 'tech'})};
	const {after, findings} = await runPass(files, {only: ['frontmatter', 'relink']});
	expect(after['README.md']).toBe(files['README.md']);
	expect(findings).toMatchObject([
		{rule: 'link-left-behind', message: expect.stringContaining('memory/tech-steps.md')},
	]);
});
