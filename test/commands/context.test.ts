import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {estimateTokens} from '../../source/support/text.ts';
import {claudeNote, daysAgo, dreamNote, scratchFolder, writeFolder} from '../support/folders.ts';
import {newUser} from '../support/homes.ts';
import {dream} from '../support/run-dream.ts';
import {madeUpToken} from '../support/transcripts.ts';

const files = {
	'DREAM.md': '',
	...dreamNote('user-short-answers', 'Keep answers short.'),
	...dreamNote('preference-deploy-day', 'Never deploy on a Friday.', {updated: daysAgo(2)}),
	...dreamNote('user-old-editor', 'Uses Emacs.', {status: 'obsolete'}),
	...dreamNote('project-deploy-steps', `Deploy with the token ${madeUpToken}.`, {updated: daysAgo(30)}),
	...dreamNote('tech-cache', 'A deploy clears the cache.', {updated: daysAgo(20)}),
	...dreamNote('feedback-fonts', 'Headings are set in Inter.', {updated: daysAgo(1)}),
	'raw/handbook.md': '# Handbook\n\nWelcome.\n\n## Releases\n\nEach deploy needs two approvals.\n',
	'raw/inbox/new.md': 'Deploy from the inbox.\n',
};
const kb = writeFolder(files);
const packOf = async (...args) => JSON.parse((await dream(args)).stdout);
const pathsIn = ({memories}) => memories.map(({note}) => note);

describe('brief', () => {
	test('holds the preferences and nothing else', async () => {
		expect(await packOf('brief', kb)).toEqual({
			preferences: [
				{title: 'Deploy day', content: 'Never deploy on a Friday.'},
				{title: 'Short answers', content: 'Keep answers short.'},
			],
			session_guide: expect.stringContaining('dream context'),
		});
	});

	test("with no path is the global KB's, and never the project's", async () => {
		const user = newUser({'.config/dream/config.yaml': `global: ${kb}\n`});
		writeFolder(claudeNote('here', 'Only here.', {type: 'user'}), user.memory);
		expect(JSON.parse((await user.run(['brief'])).stdout)).toEqual(await packOf('brief', kb));
	});

	test('names what its budget leaves out', async () => {
		const {stdout, stderr} = await dream(['brief', kb, '--budget', '130']);
		expect(JSON.parse(stdout).preferences).toHaveLength(1);
		expect(stderr).toContain('memory/user-short-answers.md');
	});
});

describe('context', () => {
	test('with a query ranks as forget does, keeps sources apart, and has only the relevant preferences', async () => {
		const pack = await packOf('context', kb, '--query', 'deploy');
		const {matches} = await packOf('forget', 'deploy', kb, '--json');
		expect(Object.keys(pack)).toEqual(['scope', 'memories', 'sources', 'preferences']);
		const ranked = matches.map(({note}) => note).filter(note => !note.includes('preference'));
		expect(ranked).toEqual([...pathsIn(pack), 'raw/inbox/new.md']);
		expect(pack.memories[0].content).toBe('Deploy with the token [REDACTED].');
		expect(pack.sources).toEqual([
			{
				source: 'raw/handbook.md',
				title: 'Handbook',
				line: 5,
				content: '## Releases\n\nEach deploy needs two approvals.',
			},
		]);
		expect(pack.preferences).toEqual([{title: 'Deploy day', content: 'Never deploy on a Friday.'}]);
	});

	test('has all four keys when nothing matches', async () => {
		expect(await packOf('context', kb, '--query', 'zeppelin')).toEqual({
			scope: kb,
			memories: [],
			sources: [],
			preferences: [],
		});
	});

	test('with no query goes by recency, after what is always recalled or applies to the folder', async () => {
		const old = {updated: daysAgo(90)};
		const marked = writeFolder({
			...files,
			...dreamNote('tech-api', 'Routes are versioned.', {...old, applies_to: '["packages/api/**"]'}),
			...dreamNote('tech-web', 'Pages are static.', {...old, applies_to: '["packages/web/**"]'}),
			...dreamNote('feedback-safety', 'Never force-push.', {...old, recall: 'always'}),
		});
		const cwd = `${writeFolder({'packages/api/src/a.ts': ''})}/packages/api/src`;
		const pack = await packOf('context', marked, '--cwd', cwd);
		expect(pack.memories.map(({title}) => title)).toEqual(['Safety', 'Api', 'Fonts', 'Cache', 'Deploy steps', 'Web']);
		expect(pack.preferences).toEqual([]);
	});

	test.each([100, 400, 1500])('keeps within %i tokens, and names each note that it leaves out', async budget => {
		const notes = Array.from({length: 30}, (_, index) =>
			dreamNote(`tech-n${index}`, `"Queue" ${'word\n'.repeat(index * 9)}`),
		);
		const {stdout, stderr} = await dream([
			'context',
			writeFolder(Object.assign({}, ...notes)),
			'--query',
			'queue',
			'--budget',
			budget,
		]);
		const given = pathsIn(JSON.parse(stdout));
		expect(estimateTokens(stdout)).toBeLessThanOrEqual(budget);
		expect(given).not.toEqual([]);
		expect([...given, ...stderr.match(/memory\/\S+\.md/g)].sort()).toEqual(notes.flatMap(Object.keys).sort());
	});

	test('finds a passage deep in plain text, and reads no source from outside the KB', async () => {
		const sourced = writeFolder({
			...files,
			'raw/log.txt': `${'Nothing happened.\n'.repeat(900)}The zeppelin landed.\n`,
		});
		fs.symlinkSync(`${writeFolder({'private.md': 'My zeppelin.'})}/private.md`, `${sourced}/raw/linked.md`);
		const {sources} = await packOf('context', sourced, '--query', 'zeppelin');
		expect(sources).toEqual([
			expect.objectContaining({source: 'raw/log.txt', content: expect.stringMatching(/landed\.$/)}),
		]);
	});

	test('with no path takes the known KB nearest to --cwd', async () => {
		const user = newUser({'project/api/memory/MEMORY.md': '', '.config/dream/config.yaml': `global: ${kb}\n`});
		writeFolder({'MEMORY.md': ''}, user.memory);
		const scopeAt = async (cwd, env) => JSON.parse((await user.run(['context', '--cwd', cwd], {env})).stdout).scope;
		expect(await scopeAt('api')).toBe(`${user.project}/api/memory`);
		expect(await scopeAt('src', {KB_DIR: kb})).toBe(user.memory);
		expect(await scopeAt(scratchFolder())).toBe(kb);
		expect(await dream(['context'])).toMatchObject({exitCode: 2, stderr: expect.stringContaining('No KB is known')});
	});
});
