import {describe, expect, it} from 'vitest';
import {dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {realModel} from '../support/real-model.ts';
import {dream} from '../support/run-dream.ts';
import {serve} from '../support/server.ts';
import {inTerminal} from '../support/terminal.ts';

const notes = {
	'DREAM.md': '',
	...dreamNote(
		'project-deploying',
		'Releases are deployed by pushing a git tag. CI builds the image and rolls it out.',
	),
	...dreamNote('user-short-answers', 'Prefers short answers without a preamble.'),
	...dreamNote('tech-database', 'The database is Postgres 16. Backups run every night.'),
	...dreamNote('tech-backups', 'Backups are kept for thirty days.'),
	...dreamNote('project-loans', 'A member may borrow a book for three weeks.'),
	...dreamNote('user-tea', '我喜欢普洱茶'),
};

async function found(query, kb, ...flags) {
	const {stdout} = await dream(['search', query, kb, '--json', ...flags]);
	return JSON.parse(stdout).matches.map(({note}) => note.replace(/^memory\/|\.md$/g, ''));
}

describe('without the model', () => {
	it('ranks by stems, marks weak matches, and says once that it has only words', async () => {
		const {stdout, stderr, exitCode} = await dream(['search', 'postgres backup', writeFolder(notes)]);
		expect(exitCode).toBe(0);
		expect(stdout.split('\n')).toEqual([
			expect.stringMatching(/^tech-database\.md — /),
			expect.stringMatching(/^tech-backups\.md \(weak\) — /),
		]);
		expect(stderr.match(/by words only/g)).toHaveLength(1);
	});

	it('heeds --limit', async () => {
		expect(await found('backups', writeFolder(notes), '--limit', '1')).toEqual(['tech-backups']);
	});

	it('refuses an empty query', async () => {
		expect(await dream(['search', ' ', writeFolder(notes)])).toMatchObject({exitCode: 2, stdout: ''});
	});

	it('finds the successor of a merge by either old title', async () => {
		const kb = writeFolder({
			...notes,
			...dreamNote('feedback-installer', 'Use pnpm for package management in all projects.', {description: 'pnpm'}),
			...dreamNote('feedback-tooling', 'Always use pnpm as the package manager for projects.', {description: 'pnpm'}),
		});
		expect((await dream(['--auto', '--offline', kb])).stdout).toContain('merged=1');
		const successors = await found('installer', kb);
		expect(successors).toHaveLength(1);
		expect(await found('tooling', kb)).toEqual(successors);
	});
});

describe('with the model', () => {
	it('forgets a note that shares no word with the query', async context => {
		const kb = writeFolder(notes);
		expect(await found('how we ship to production', kb)).toEqual([]);
		await realModel(context);
		const {stdout, stderr} = await dream(['forget', 'how we ship to production', kb], {input: 'y\n'});
		expect(stdout).toMatch(/^\[note:project-deploying\.md\] — ".*" \[y\/N\]/);
		expect(stderr).not.toContain('by words only');
		expect(readFolder(kb)).not.toHaveProperty(['memory/project-deploying.md']);
	});

	it('ranks such a note above one that shares a word by accident', async context => {
		await realModel(context);
		const cache = dreamNote('tech-production-cache', 'Catalogue pages are cached for an hour in production.');
		const kb = writeFolder({...notes, ...cache});
		expect(await found('how we ship to production', kb)).toEqual(['project-deploying', 'tech-production-cache']);
	});

	it('finds by meaning and by words, and finds nothing for nonsense', async context => {
		await realModel(context);
		const kb = writeFolder(notes);
		expect(await found('brief replies please', kb)).toEqual(['user-short-answers']);
		expect(await found('普洱茶', kb)).toEqual(['user-tea']);
		for (const nonsense of ['xyzzy plugh', 'the of and', 'medieval french poetry', '健身', '???'])
			expect(await found(nonsense, kb), nonsense).toEqual([]);
	});
});

it('offers the model at a terminal when words find nothing, and remembers a no', async () => {
	const hub = await serve({});
	const args = ['search', 'how we ship to production', writeFolder(notes)];
	const search = () => inTerminal(args, {env: {HF_ENDPOINT: hub.url}});
	for (const [answer, outcome] of [
		['y', 'answered 404'],
		['n', 'has not been downloaded'],
	]) {
		const session = search();
		await session.see('[y/N]');
		await session.press(`${answer}\r`);
		expect(await session.exit()).toBe(0);
		expect(session.scrollback()).toContain(outcome);
	}
	const later = search();
	expect(await later.exit()).toBe(0);
	expect(later.scrollback()).not.toContain('[y/N]');
	expect(hub.requests).toHaveLength(1);
});
