import fs from 'node:fs';
import path from 'node:path';
import {afterEach, describe, expect, test, vi} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {takeSafe} from '../../source/pass/answers.ts';
import {searchByWords} from '../../source/recall/search.ts';
import {claudeNote, daysAgo, scratchFolder, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

const flat = type => ({'a.md': `---\nname: a\ndescription: a\ntype: ${type}\ncreated: ${daysAgo(9)}\n---\nA.\n`});
const layoutOf = root => loadKb(root).kb.layout.name;

afterEach(() => vi.unstubAllEnvs());

test("only dream's own types make a folder a managed one", () => {
	expect(layoutOf(writeFolder(flat('tech')))).toBe('dream');
	expect(layoutOf(writeFolder({'wine-rioja.md': '---\ntype: wine\ncreated: 2020-01-01\n---\nDry.\n'}))).toBe('plain');
});

test('instruction files are no notes', () => {
	const {notes} = loadKb(writeFolder({'a.md': 'A.', 'CLAUDE.local.md': 'B.', 'sub/AGENTS.override.md': 'C.'}));
	expect(notes.map(note => note.path)).toEqual(['a.md']);
});

describe("Claude Code's folders", () => {
	function setUp(folder, files = {}) {
		const home = fs.realpathSync(scratchFolder());
		vi.stubEnv('CLAUDE_CONFIG_DIR', path.join(home, 'config'));
		writeFolder({'config/settings.json': JSON.stringify({autoMemoryDirectory: path.join(home, 'chosen')})}, home);
		return {home, root: writeFolder({...flat('feedback'), ...files}, path.join(home, folder))};
	}

	test.each([
		['config/projects/-srv-app/memory', 'claude'],
		['config/agent-memory/reviewer', 'claude'],
		['app/.claude/agent-memory-local/reviewer', 'claude'],
		['chosen', 'claude'],
		['work/projects/app/memory', 'dream'],
	])('%s is %s', (folder, layout) => {
		expect(layoutOf(setUp(folder).root)).toBe(layout);
	});

	test('a folder that one is a symlink to is one too', () => {
		const {home, root} = setUp('dotfiles/notes');
		fs.mkdirSync(path.join(home, 'config/projects/app'), {recursive: true});
		fs.symlinkSync(root, path.join(home, 'config/projects/app/memory'));
		expect(layoutOf(root)).toBe('claude');
	});

	test('a DREAM.md makes one managed', () => {
		expect(layoutOf(setUp('chosen', {'DREAM.md': ''}).root)).toBe('dream');
	});

	test('team/ is a scope of its own without an index', async () => {
		const fact = 'Rehearsals start at seven in the small hall.';
		const files = {
			...claudeNote('mine', fact, {description: 'Rehearsals'}),
			...claudeNote('team/ours', fact, {description: 'Rehearsals'}),
		};
		expect((await runPass(files, {only: ['merge']})).after).toEqual(files);
	});
});

describe("Codex's memory", () => {
	const task = n => `## Task ${n}\n\n- rollout_summaries/one.md\n- Ticket ${n} is about kumquats.\n\n`;
	const files = {
		'memory_summary.md': 'v1\n\nLikes kumquats.\n',
		'raw_memories.md': 'Kumquats came up.\n',
		'rollout_summaries/one.md': 'Kumquats again.\n',
		'MEMORY.md': Array.from({length: 50}, (_, n) => task(n)).join(''),
	};

	test('gets no proposal and has no budget', async () => {
		expect(await runPass(files)).toMatchObject({proposals: [], findings: []});
	});

	test('is known by its place before it has a summary', async () => {
		const home = fs.realpathSync(scratchFolder());
		vi.stubEnv('CODEX_HOME', home);
		const root = writeFolder({'MEMORY.md': '- Likes green tea.\n'}, path.join(home, 'memories'));
		expect(loadKb(root).entryFiles.map(({memory}) => memory.client)).toEqual(['Codex']);
	});

	test('is searched in its handbook alone', () => {
		const hits = searchByWords(loadKb(writeFolder(files)).notes, 'kumquats');
		expect(new Set(hits.map(({note}) => note.file))).toEqual(new Set(['MEMORY.md']));
	});
});

describe('git conflict markers', () => {
	const conflicted = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n||||||| base\n=======\n${theirs}\n>>>>>>> topic\n`;

	test('in a note are an error, and the note is not merged, pruned or indexed', async () => {
		const body = conflicted('Tune the harp on Mondays.', 'Tune the harp on Fridays.');
		const fields = {description: 'Harp', status: 'obsolete'};
		const files = {...claudeNote('a', body, fields), ...claudeNote('b', body, fields)};
		const {after, findings} = await runPass(files, {
			layout: 'dream',
			decide: takeSafe,
			only: ['merge', 'frontmatter', 'prune', 'index'],
		});
		expect(after).toEqual(files);
		expect(findings[0]).toMatchObject({
			rule: 'conflict-markers',
			severity: 'error',
			evidence: [{note: 'a.md', line: 9}],
		});
	});

	test('in an index keep it as it is', async () => {
		const files = {
			...claudeNote('a', 'A.'),
			...claudeNote('b', 'B.'),
			'MEMORY.md': conflicted('- [A](a.md)', '- [A](a.md)'),
		};
		expect(await runPass(files)).toMatchObject({after: files, findings: [{rule: 'conflict-markers'}]});
	});
});
