import matter from 'gray-matter';
import {expect, test} from 'vitest';
import {takeSafe} from '../../source/pass/answers.ts';
import {dreamNote} from '../support/folders.ts';
import {bodyOf, githubToken} from '../support/notes.ts';
import {runPass} from '../support/run-pass.ts';

const scope = (body, fields, options) => runPass(dreamNote('tech-x', body, fields), {only: ['scope'], ...options});

test('unattended, a known token goes from body and frontmatter, and a password waits for a person', async () => {
	const {after, proposals} = await scope(
		`Use \`${githubToken}\`.\n\npassword: hunter2`,
		{description: `${githubToken} is the key`},
		{decide: takeSafe},
	);
	expect(bodyOf(after['memory/tech-x.md'])).toBe('Use `[REDACTED]`.\n\npassword: hunter2');
	expect(matter(after['memory/tech-x.md'], {}).data.description).toBe('REDACTED is the key');
	expect(proposals.map(({trust}) => trust)).toEqual(['safe', 'likely']);
});

test('a secret in a pinned note needs a person, and one in a locked section is only reported', async () => {
	expect((await scope(githubToken, {pinned: true})).proposals).toMatchObject([{trust: 'likely'}]);
	const {proposals, findings} = await scope(`# Keys (locked)\n\n${githubToken}`);
	expect([proposals, findings]).toMatchObject([[], [{rule: 'secret', severity: 'error'}]]);
});

test('internal hosts are redacted in dream and reported elsewhere', async () => {
	const body = 'Reach 10.4.0.7 or https://wiki.corp, not localhost or https://example.org.';
	expect(bodyOf((await scope(body)).after['memory/tech-x.md'])).toBe(
		'Reach [REDACTED] or https://[REDACTED], not localhost or https://example.org.',
	);
	const {proposals, findings} = await scope(body, {}, {layout: 'claude'});
	expect([proposals, findings[0].rule]).toEqual([[], 'internal-host']);
});

test('text marked confidential is a finding', async () => {
	const {proposals, findings} = await scope('CONFIDENTIAL: the merger closes in May.');
	expect([proposals, findings]).toMatchObject([[], [{rule: 'confidential'}]]);
});
