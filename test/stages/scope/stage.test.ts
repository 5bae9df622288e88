import matter from 'gray-matter';
import {expect, test} from 'vitest';
import {takeSafe} from '../../../source/pass/answers.ts';
import {dreamNote} from '../../support/folders.ts';
import {bodyOf, githubToken} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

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

test('a password in code under a bullet is redacted', async () => {
	const bullet = value => `- Password:\n  \`\`\`\n  ${value}\n  \`\`\``;
	const {after} = await scope(bullet('Fb83kLq1z'));
	expect(bodyOf(after['memory/tech-x.md'])).toBe(bullet('[REDACTED]'));
});

test('a secret in a pinned note needs a person, and one in a locked section is only reported', async () => {
	expect((await scope(githubToken, {pinned: true})).proposals).toMatchObject([{trust: 'likely'}]);
	const {proposals, findings} = await scope(`# Keys (locked)\n\n${githubToken}`);
	expect([proposals, findings]).toMatchObject([[], [{rule: 'secret', severity: 'error'}]]);
});

test('internal hosts are redacted in dream and reported elsewhere', async () => {
	const body = 'Reach 10.4.0.7 or https://wiki.corp, not localhost or https://example.org.';
	expect(bodyOf((await scope(body)).after['memory/tech-x.md'])).toBe(
		'Reach [REDACTED] or https://[REDACTED-2], not localhost or https://example.org.',
	);
	const {proposals, findings} = await scope(body, {}, {layout: 'claude'});
	expect([proposals, findings[0].rule]).toEqual([[], 'internal-host']);
});

test('text marked confidential is a finding', async () => {
	const {proposals, findings} = await scope('CONFIDENTIAL: the merger closes in May.');
	expect([proposals, findings]).toMatchObject([[], [{rule: 'confidential'}]]);
});

test('a review redacts the copies of a password in other notes, their frontmatter, the index and the inbox', async () => {
	const password = ['Jw3n', 'Ty6c', 'Ub1e'].join('');
	const {after, proposals} = await runPass(
		{
			...dreamNote('tech-mail', `SMTP_PASSWORD=${password}`),
			...dreamNote('tech-cron', `The job types ${password} when asked.`, {description: `Needs ${password}`}),
			'MEMORY.md': `- [Cron](memory/tech-cron.md) — needs ${password}\n`,
			'raw/inbox/later.md': `hmm, was it ${password}?\n`,
		},
		{only: ['scope']},
	);
	expect(proposals.map(({trust}) => trust)).toEqual(['likely', 'likely', 'likely', 'likely']);
	expect(JSON.stringify([after, proposals.map(({evidence}) => evidence)])).not.toContain(password);
	expect(bodyOf(after['memory/tech-cron.md'])).toBe('The job types [REDACTED] when asked.');
});

test('a weak password in a table is not quoted, and stays where it is a word', async () => {
	const {after, proposals} = await scope('| User | Password |\n|---|---|\n| app | `postgres` |\n\nWe run postgres.');
	expect(proposals[0].evidence).toMatchObject([{text: '| app | `[REDACTED]` |'}]);
	expect(after['memory/tech-x.md']).toContain('| app | `[REDACTED]` |\n\nWe run postgres.');
});

test('different hosts stay different, in this run and in later ones', async () => {
	const unattended = files => runPass(files, {decide: takeSafe, context: {isUnattended: true}});
	const relay = (name, address) =>
		dreamNote(name, `The mail relay is at ${address}.`, {description: 'Where the mail relay is'});
	const first = await unattended({
		'DREAM.md': '',
		...relay('tech-relay', '10.6.0.1'),
		...relay('tech-smtp', '10.6.0.2'),
		...dreamNote('tech-dns', '- Nameserver: 10.6.1.1\n- Nameserver: 10.6.1.2'),
	});
	expect((await unattended(first.after)).after).toEqual(first.after);

	const text = Object.values((await unattended({...first.after, ...relay('tech-mta', '10.6.0.3')})).after).join('\n');
	expect(text).not.toContain('10.6.');
	expect(new Set(text.match(/relay is at \[REDACTED.*?\]/g)).size).toBe(3);
	expect(new Set(text.match(/Nameserver: \[REDACTED.*?\]/g)).size).toBe(2);
});

test.each([
	['Run `tool login --password Zebra41quilt --user bob`.', 'Run `tool login --password [REDACTED] --user bob`.'],
	[`Run \`curl -H "Authorization: Bearer ${githubToken}" x\`.`, 'Run `curl -H "Authorization: Bearer [REDACTED]" x`.'],
	['The password for the kiosk account is Lilac26moss.', 'The password for the kiosk account is [REDACTED].'],
])('%s is redacted', async (body, expected) => {
	expect(bodyOf((await scope(body)).after['memory/tech-x.md'])).toBe(expected);
});

test('a copy in a file that is no note goes too, but only in a review', async () => {
	const files = {...dreamNote('tech-x', `Use ${githubToken} here.`), 'README.md': `Type ${githubToken} there.\n`};
	expect((await runPass(files, {only: ['scope'], decide: takeSafe})).after['README.md']).toBe(files['README.md']);
	expect((await runPass(files, {only: ['scope']})).after['README.md']).toBe('Type [REDACTED] there.\n');
});
