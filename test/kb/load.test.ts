import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {claudeNote, dreamNote, writeFolder} from '../support/folders.ts';

const load = files => loadKb(writeFolder(files));
const pathsIn = files => load(files).notes.map(note => note.path);

describe('notes', () => {
	test('are the markdown files, apart from the reserved names in exactly that case', () => {
		const names = [
			'a.md',
			'sub/b.md',
			'Index.md',
			'index.md',
			'README.md',
			'MEMORY-more.md',
			'_draft.md',
			'raw/doc.md',
			'.hidden/c.md',
			'node_modules/x/d.md',
			'e.txt',
		];
		expect(pathsIn(Object.fromEntries(names.map(name => [name, 'Text.'])))).toEqual(['Index.md', 'a.md', 'sub/b.md']);
	});

	test('are only those under memory/ when it stands beside an index, or holds most of them', () => {
		expect(pathsIn({'MEMORY.md': '', 'memory/a.md': 'A', 'docs/b.md': 'B', 'docs/c.md': 'C'})).toEqual(['memory/a.md']);
		expect(pathsIn({'memory/a.md': 'A', 'memory/b.md': 'B', 'c.md': 'C'})).toEqual(['memory/a.md', 'memory/b.md']);
	});

	test.each([
		['over 2 MiB', 'x'.repeat(2 * 1024 * 1024 + 1)],
		['over 64 KiB', `---\na: ${'x'.repeat(70_000)}\n---\n`],
		['binary', Buffer.from([1, 2, 3, 4, 0, 5, 6])],
		['not valid UTF-8', Buffer.from([0x93, 0xfa, 0x96, 0x7b, 0x8c, 0xea, 0x82, 0xc5])],
	])('that are %s are reported and skipped, and links to them are not broken', (cause, content) => {
		const draft = load({'bad.md': content, 'good.md': 'See [[bad]].'});
		expect(draft.notes.map(note => note.path)).toEqual(['good.md']);
		expect(draft.kb.findings).toMatchObject([
			{rule: 'unreadable', notes: ['bad.md'], message: expect.stringContaining(cause)},
		]);
		expect(draft.resolver.resolve(draft.notes[0].links[0], 'good.md')).toBe('elsewhere');
	});

	test('behind a symlink that leaves the KB are read and marked as never to be written', () => {
		const root = writeFolder({'a.md': 'A'});
		fs.symlinkSync(path.join(writeFolder({'far.md': 'Far.'}), 'far.md'), path.join(root, 'far.md'));
		fs.symlinkSync(root, path.join(root, 'loop'));
		const {notes, kb} = loadKb(root);
		expect(notes.map(({path: name, unwritable}) => [name, Boolean(unwritable)])).toEqual([
			['a.md', false],
			['far.md', true],
		]);
		expect(kb.findings).toMatchObject([{rule: 'never-written', notes: ['far.md']}]);
	});
});

test.each([
	['plain', {'.obsidian/app.json': '{}', 'DREAM.md': '', ...dreamNote('tech-a', 'A')}],
	['dream', {'DREAM.md': '', 'a.md': 'A'}],
	['dream', dreamNote('tech-a', 'A')],
	['dream', {'raw/inbox/a.md': 'A'}],
	['claude', claudeNote('a', 'A')],
	['claude', {'a.md': '---\nname: a\ndescription: b\ntype: user\n---\nA'}],
	['plain', {'a.md': '---\ntitle: a\ntype: note\ncreated: 2026-01-01\n---\nA'}],
	['claude', {'.dream/config.yaml': 'layout: Claude', 'DREAM.md': '', 'a.md': 'A'}],
])('the layout is %s for %j', (layout, files) => {
	expect(load(files).kb.layout.name).toBe(layout);
});

describe('settings', () => {
	test('come from the config, then the state, then the house rules', () => {
		const {settings} = load({
			'.dream/config.yaml': '\ufeffretention:\r\n  tech: 30 days\r\n',
			'.agent/state.json': '{"retention": {"tech": 1, "Feedback": null}}',
			'DREAM.md':
				'# Rules\n\n```yaml\nretention: {user: 9}\nsync: git push\n```\n\n## Tags\n\n- `deploy` — shipping\n- testing\n',
			'AGENTS.md': '---\nvocabulary: [git]\n---\n```yaml\nnot: [ours\n```\n',
		}).kb;
		expect(Object.fromEntries(settings.retention)).toEqual({tech: 30, feedback: null, user: 9});
		expect(settings).toMatchObject({sync: 'git push', vocabulary: ['deploy', 'testing', 'git']});
	});

	test.each([
		[{'.dream/config.yaml': 'retention:\n  tech: soon'}, '.dream/config.yaml: retention.tech'],
		[{'.dream/config.yaml': 'version: 2'}, '.dream/config.yaml: version'],
		[{'DREAM.md': '---\nlayout: tidy\n---\n'}, 'DREAM.md: layout'],
	])('that are bad name their file: %j', (files, message) => {
		expect(() => load(files)).toThrow(message);
	});

	test('cannot choose an agent', () => {
		const {kb} = load({'.dream/config.yaml': 'agent: exec:evil'});
		expect(kb.findings).toMatchObject([{rule: 'unknown-setting'}]);
		expect(JSON.stringify(kb.settings)).not.toContain('evil');
	});
});

test.each([
	'feedback_no_force',
	'feedback_no_force.md',
	'no-force-push',
	'The Rule',
	'old name',
	'Feedback-No-Force',
	'no_force',
	'sub/feedback_no_force',
])('[[%s]] resolves', target => {
	const draft = load({
		'sub/feedback_no_force.md': '---\nname: no-force-push\ntype: feedback\naliases: [old name]\n---\n# The Rule\n',
	});
	expect(draft.resolver.noteAt({form: 'wiki', target}, 'a.md')?.path).toBe('sub/feedback_no_force.md');
});

test('a link that leaves the KB is never broken', () => {
	const {resolver} = load({'a.md': 'A'});
	const resolutions = ['../docs/x.md', '/etc/x.md', 'x.md'].map(target =>
		resolver.resolve({form: 'markdown', target}, 'a.md'),
	);
	expect(resolutions).toEqual(['elsewhere', 'elsewhere', 'broken']);
});
