import fs from 'node:fs';
import {afterEach, expect, test, vi} from 'vitest';
import {create} from '../../source/kb/edits.ts';
import {loadKb} from '../../source/kb/load.ts';
import {whyNeedsPerson} from '../../source/kb/needs-person.ts';
import {claudeNote, dreamNote, scratchFolder, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

const rename = {kind: 'move', path: 'tides.md', to: 'sea.md'};
const removal = {kind: 'delete', path: 'tides.md'};
const whyIn = (root, edit = rename) => whyNeedsPerson(loadKb(root), [edit]);
const kbWith = files => writeFolder({...claudeNote('tides', 'High at noon.'), ...files});

afterEach(() => vi.unstubAllEnvs());

test.each([
	['index.md', '[a](tides)', 'index.md links to'],
	['raw/talk.md', '[[tides]]', 'raw/talk.md links to'],
	['.claude/rules/sea.md', '@../../tides.md', '.claude/rules/sea.md imports'],
	['boat.md', '## Rules (locked)\n\n[[tides]]', 'boat.md links to'],
	['boat.md', '@tides.md', 'boat.md imports'],
	['team/boat.md', '[[tides]]', 'team/boat.md links to'],
])('a move waits for a person when %s holds %j', (name, text, reason) => {
	const root = kbWith({...claudeNote('oars', 'Two.'), [name]: text});
	expect(whyIn(root)).toBe(`${reason} tides.md.`);
});

test('a link in a note that may change, or in code, holds nothing back', () => {
	expect(whyIn(kbWith({'boat.md': '[[tides]]', 'CLAUDE.md': '`@tides.md`'}))).toBeUndefined();
});

test("a pinned note's link follows a move, but holds back a removal", () => {
	const root = kbWith({'boat.md': '---\npinned: true\n---\n[[tides]]'});
	expect([whyIn(root), whyIn(root, removal)]).toEqual([undefined, 'boat.md links to tides.md.']);
});

test('a note does not lose the name that a README calls it by', () => {
	const root = writeFolder({'tides.md': '---\nname: ebb\n---\nA', 'README.md': '[[ebb]]'});
	const splice = (from, to) => ({kind: 'splice', path: 'tides.md', splices: [{from, to, text: 'x'}]});
	expect([whyIn(root, splice(10, 13)), whyIn(root, splice(18, 19))]).toEqual([
		'README.md links to tides.md.',
		undefined,
	]);
});

test('nothing in team/ changes unattended, in the layout that shares it', () => {
	const edit = create('team/new.md', 'A');
	expect(whyIn(kbWith({}), edit)).toBe('team/ is shared with your colleagues.');
	expect(whyIn(writeFolder({'a.md': 'A'}), edit)).toBeUndefined();
});

test("the project's instructions count, through what they import", () => {
	const project = writeFolder({
		'CLAUDE.md': '@docs/agent.md',
		'docs/agent.md': '@../.claude/memory/tides.md',
		'.claude/memory/tides.md': 'A',
	});
	expect(whyIn(`${project}/.claude/memory`)).toBe('../../docs/agent.md imports tides.md.');
});

test("the user's instructions count where they give a path", () => {
	const home = writeFolder({'notes/tides.md': 'A', '.claude/CLAUDE.md': 'Keep a tides.md in each project.'});
	vi.stubEnv('HOME', home);
	expect(whyIn(`${home}/notes`)).toBeUndefined();
	fs.writeFileSync(`${home}/.claude/CLAUDE.md`, '@~/notes/tides.md');
	expect(whyIn(`${home}/notes`)).toBe('../.claude/CLAUDE.md imports tides.md.');
});

test("Claude Code's own folder for a project is tied to that project's instructions", () => {
	const [home, project] = [scratchFolder(), fs.realpathSync(scratchFolder())];
	const memory = `.claude/projects/${project.replace(/[^a-z\d]/gi, '-')}/memory`;
	writeFolder({[`${memory}/tides.md`]: 'A'}, home);
	writeFolder({'CLAUDE.local.md': `@~/${memory}/tides.md`}, project);
	vi.stubEnv('HOME', home);
	expect(whyIn(`${home}/${memory}`)).toMatch(/CLAUDE\.local\.md imports tides\.md/);
});

test('a link from the rest of the vault counts, unless it leads to a namesake there', () => {
	const files = {'.obsidian/app.json': '{}', 'Sea/tides.md': 'A', 'Log/May.md': '[[tides]]'};
	expect(whyIn(`${writeFolder(files)}/Sea`)).toBe('../Log/May.md links to tides.md.');
	expect(whyIn(`${writeFolder({...files, 'Log/tides.md': 'B'})}/Sea`)).toBeUndefined();
});

test('in a review an import in the KB follows, and one outside it is named', async () => {
	const project = writeFolder({'CLAUDE.md': '@kb/memory/steps.md'});
	writeFolder({'AGENTS.md': '@memory/steps.md', ...dreamNote('steps', 'Text.', {type: 'tech'})}, `${project}/kb`);
	const {after, proposals, findings} = await runPass(`${project}/kb`, {only: ['frontmatter', 'relink']});
	expect(proposals.find(({summary}) => summary.includes('rename')).trust).toBe('likely');
	expect(after['AGENTS.md']).toBe('@memory/tech-steps.md');
	expect(findings).toMatchObject([{rule: 'link-left-behind', notes: ['../CLAUDE.md']}]);
});
