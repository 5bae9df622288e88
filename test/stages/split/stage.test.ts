import {expect, test} from 'vitest';
import {daysAgo, dreamNote} from '../../support/folders.ts';
import {bodyOf, fieldsOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const sections = '## Backups\n\nSnapshots are copied offsite weekly.\n\n## Fonts\n\nHeadlines are set in a serif face.';
const split = (files, options) => runPass(files, {only: ['split'], ...options});

test('unrelated sections become linked notes that inherit dates, sources and authority', async () => {
	const fields = {updated: daysAgo(20), sources: '["https://example.com"]', authority: 'user'};
	const {after} = await split({
		...dreamNote('tech-misc', sections, fields),
		...dreamNote('user-map', 'See [[tech-misc]].'),
	});
	expect(Object.keys(after).sort()).toEqual(['memory/tech-backups.md', 'memory/tech-fonts.md', 'memory/user-map.md']);
	expect(bodyOf(after['memory/tech-fonts.md'])).toBe(
		'## Fonts\n\nHeadlines are set in a serif face.\n\nRelated: [[tech-backups]]',
	);
	expect(fieldsOf(after['memory/tech-fonts.md'])).toMatchObject({
		name: 'tech-fonts',
		updated: daysAgo(20),
		sources: ['https://example.com'],
		authority: 'user',
	});
	expect(bodyOf(after['memory/user-map.md'])).toBe('See [[tech-backups]].');
});

test('unrelated bullets of a mixed bag are split too', async () => {
	const {after} = await split(
		dreamNote('tech-various', '- Snapshots are copied offsite weekly.\n- Headlines are set in a serif face.'),
	);
	expect(Object.values(after).map(text => bodyOf(text).split('\n')[0])).toEqual([
		'Snapshots are copied offsite weekly.',
		'Headlines are set in a serif face.',
	]);
});

test('it is optional in claude, not offered in plain, and optional where the note has a subject of its own', async () => {
	const trustIn = async (layout, name = 'tech-misc') =>
		(await split(dreamNote(name, sections), {layout})).proposals[0]?.trust;
	expect([await trustIn('claude'), await trustIn('plain'), await trustIn('dream', 'tech-brochure-site')]).toEqual([
		'optional',
		undefined,
		'optional',
	]);
});

test.each([
	[
		'a rule with its reasons',
		'- Never force pushes onto branches.\n- Tag releases using semantic versions.\n\n**Why:** history matters.',
		{},
	],
	['a procedure', '1. Stop the web workers.\n2. Restore yesterday snapshot files.', {}],
	['sides of one subject', '## Problem\n\nUploads time out nightly.\n\n## Fix\n\nRaise the proxy limit.', {}],
	[
		'related sections',
		'## Backups\n\nSnapshots are copied weekly.\n\n## Restores\n\nSnapshots are copied back by hand.',
		{},
	],
	['a note with an introduction', `All of this is about staging.\n\n${sections}`, {}],
	['a list of things to avoid', `# Things to avoid\n\n${sections}`, {}],
	['a merged note', sections, {source: 'dream'}],
	['a pinned note', sections, {pinned: true}],
	['a note with a locked section', sections.replace('Fonts', 'Fonts (locked)'), {}],
])('%s is left whole', async (_name, body, fields) => {
	expect((await split(dreamNote('tech-misc', body, fields))).proposals).toEqual([]);
});
