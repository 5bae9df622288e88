import {expect, test} from 'vitest';
import {daysAgo, dreamNote, writeFolder} from '../../support/folders.ts';
import {bodyOf, fieldsOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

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

test('a locked section that names a moved note is reported', async () => {
	const files = {
		...dreamNote('user-a', '## Start (locked)\n\nRead memory/steps.md'),
		...dreamNote('steps', 'Text.', {type: 'tech'}),
	};
	const {after, findings} = await runPass(files, {only: ['frontmatter', 'relink']});
	expect(after['memory/user-a.md']).toContain('Read memory/steps.md');
	expect(findings).toMatchObject([
		{rule: 'link-left-behind', message: expect.stringContaining('memory/tech-steps.md')},
	]);
});

test.each([
	['[[Ticket #88 follow-up]]', 'Ticket #88 follow-up'],
	['[[tech-migration #2]]', 'tech-migration #2'],
	['![[gone#Costs]]', 'gone#Costs'],
	['[the *old* plan](gone.md "from May")', 'the *old* plan (from May)'],
	['<a href="gone.md">the plan</a>', 'the plan'],
])('unlinking %s keeps what a reader saw', async (link, words) => {
	const {after} = await relink(linking(`See [[tech-migrations]] and ${link}.`));
	expect(bodyOf(after['memory/user-a.md'])).toBe(`See [[tech-migrations]] and ${words}.`);
});

test.each([
	'%% [[gone]] %%',
	'%%\n\n[[gone]]\n\n%%',
	'<!-- [a](gone.md) -->',
	'[[1]](https://example.com/a)',
	'if [[ -f lock ]]',
	'[[:alpha:]]',
	'[a folder](tools) and ![a chart](chart.png)',
	'[[handbook]] and [it](docs/handbook.md)',
	'[a rule](.claude/rule.md)',
])('%j is neither broken nor repaired', async text => {
	const files = {'DREAM.md': '', 'docs/handbook.md': 'A', '.claude/rule.md': 'B'};
	const {proposals, findings} = await relink({...files, ...linking(`See [[tech-migrations]].\n\n${text}`)});
	expect([...proposals, ...findings]).toEqual([]);
});

test('a link after a comment has closed is broken', async () => {
	const {findings} = await relink({'a.md': '%% [[one]] %% [[two]] `<!--` [[three]]'});
	expect(findings.map(({evidence}) => evidence[0].text)).toEqual(['[[two]]', '[[three]]']);
});

test('a link to the rest of the vault is not taken for a slip', async () => {
	const vault = writeFolder({
		'.obsidian/app.json': '{}',
		'Kitchen/Starter.md': 'Feed it daily.',
		'Kitchen/Menu.md': 'See [[Starters]] and [[Startr]].',
		'Parties/Starters.md': 'Soup.',
	});
	expect((await relink(`${vault}/Kitchen`)).after['Menu.md']).toBe('See [[Starters]] and [[Starter]].');
});

test('only a heading that is really missing is reported', async () => {
	const {findings} = await relink({
		'oven.md': '# Oven\n\n## Pre-heat: `220 °C`\n\nWait. ^wait\n\n### Steam\n\n<a id="tray"></a>',
		'a.md':
			'[[oven#Pre-heat 220 °C]] [a](oven.md#pre-heat-220-c) [[oven#Oven#Steam]] [[oven#^wait]] [b](oven.md#tray) [c](oven.md#L3) [[oven#Cooling]]',
	});
	expect(findings).toMatchObject([{rule: 'missing-heading', message: 'oven.md has no "#Cooling".'}]);
});

test("a file name in the index that leads nowhere is reported, unless it may be the project's", async () => {
	const project = writeFolder({
		'.git/HEAD': '',
		'docs/tides.md': 'A',
		'.claude/memory/Sail plan.md': 'B',
		'.claude/memory/MEMORY.md': [
			'- Knots are in `mooring.md`, and sails in Sail plan.md',
			'- [Sails](Sail%20plan.md) — written to log-entry.md',
			'- Read CHANGELOG.md, tides.md and src/api.md, then run `cat crew.md`',
		].join('\n'),
	});
	const {findings} = await relink(`${project}/.claude/memory`);
	expect(findings.map(({message}) => message)).toEqual(['It names "mooring.md", which does not exist.']);
});

test("a dead import is reported, in the project's instructions only if it leads into the KB", async () => {
	const project = writeFolder({
		'CLAUDE.md': '@notes/here.md @notes/gone.md @docs/other.md `@notes/code.md` <!-- @notes/off.md --> me@notes.md',
		'notes/AGENTS.md': 'Read @lost.md.',
		'notes/here.md': 'A',
	});
	const {findings} = await relink(`${project}/notes`);
	expect(findings.map(({notes, evidence}) => [notes[0], evidence[0].text])).toEqual([
		['AGENTS.md', '@lost.md'],
		['../CLAUDE.md', '@notes/gone.md'],
	]);
});

test.each([
	['maria', 'mario'],
	['australia', 'austria'],
	['decrypt-backups', 'encrypt-backups'],
	['daniela', 'daniel'],
])('[[%s]] may be something other than %s, so a person repairs it', async (typed, name) => {
	const {proposals} = await relink({
		...linking(`See [[project-${typed}]].`),
		...dreamNote(`project-${name}`, '[[user-a]]'),
	});
	expect(proposals.filter(({topic}) => topic === 'misspelt')).toMatchObject([{trust: 'likely'}]);
});

test.each(['R reads df[[col]] here.', 'It is in [the plan](docs/plan-2027.md).'])(
	'"%s" is only reported',
	async body => {
		const files = linking(`${body} See [[tech-migrations]].`);
		const {after, findings} = await relink(files);
		expect([after, findings]).toMatchObject([files, [{rule: 'broken-link'}]]);
	},
);

test('a short tag is no variant of a shorter one', async () => {
	const files = {
		'DREAM.md': '## Tags\n\nio, notes\n',
		...target,
		...dreamNote('user-a', '[[tech-migrations]]', {tags: '[ios]'}),
	};
	expect((await relink(files)).after).toEqual(files);
});
