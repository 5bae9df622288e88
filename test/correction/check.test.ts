import matter from 'gray-matter';
import {describe, expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {reviewCorrection} from '../../source/stages/correct/review.ts';
import {correct, correctionOf, evidence} from '../support/corrections.ts';
import {claudeNote, today, writeFolder} from '../support/folders.ts';
import {bodyOf, fieldsOf} from '../support/notes.ts';

const edit = (action, quote, text) => ({note: 'a.md', action, quote, text});
const bodyAfter = async (body, ...edits) => {
	const {after, remarks} = await correct(claudeNote('a', body), correctionOf(edits));
	expect(remarks.filter(remark => remark.includes('rejected'))).toEqual([]);
	return bodyOf(after['a.md']);
};
const review = (files, correction) => reviewCorrection(loadKb(writeFolder({...evidence, ...files})), correction, today);
const table = rows => `| Job | Runner |\n|---|---|\n${rows}`;
const outdated = `(outdated ${today}, see [[move]])`;

test.each([
	['Builds run on\nJenkins daily.', 'run on Jenkins', 'run on Buildkite', 'Builds run on\nBuildkite daily.'],
	['> It runs on\n> Jenkins.', 'on Jenkins', 'on Buildkite', '> It runs on\n> Buildkite.'],
	[table('| api | old |'), 'old', 'this | that', table('| api | this \\| that |')],
	['## Old runner\n\nText.', 'Old', 'New\nshiny', '## New shiny runner\n\nText.'],
	['It takes 10,000 rows, or 20,000.', '10,000', '20,000', 'It takes 20,000 rows, or 20,000.'],
	['It costs 900 Euro, soon 920,75.', '900', '920,75', 'It costs 920,75 Euro, soon 920,75.'],
	['Run `py 3.9`, soon 3.12.', '3.9', '3.12', 'Run `py 3.12`, soon 3.12.'],
	['Run `ci --on small`.', 'small', 'bk-large', 'Run `ci --on bk-large`.'],
])('in %j, %j is replaced by %j', async (body, quote, text, expected) => {
	expect(await bodyAfter(body, edit('replace', quote, text))).toBe(expected);
});

test.each([
	['One fact. Old fact. Third fact.', 'Old fact.', 'One fact. Third fact.'],
	['Old fact. Next fact.', 'Old fact.', 'Next fact.'],
	['It is slow and old, they say.', 'and old', 'It is slow, they say.'],
	['**Mind this. Ovens run hot.** Eggs are local.', 'Ovens run hot.**', '**Mind this.** Eggs are local.'],
	['**Ovens run hot. Mind this.** Eggs.', '**Ovens run hot.', '**Mind this.** Eggs.'],
	['It is **very** slow.', 'very', 'It is slow.'],
	['- keep\n- drop this\n- stay', 'drop this', '- keep\n- stay'],
	[table('| api | old |\n| web | new |'), '| api | old |', table('| web | new |')],
	[table('| api | old |'), 'old', table('| api | |')],
	['Intro.\n\n## Gone\n\n- only item\n\n## Kept\n\nText.', 'only item', 'Intro.\n\n## Kept\n\nText.'],
	['```sh\nmake a\nmake b\nmake c\n```', 'make b', '```sh\nmake a\nmake c\n```'],
])('from %j, %j is removed', async (body, quote, expected) => {
	expect(await bodyAfter(body, edit('remove', quote))).toBe(expected);
});

test.each([
	['Restart it daily. It leaks.', 'Restart it daily.', `~~Restart it daily.~~ ${outdated} It leaks.`],
	['Use `make old` here.', 'old', `Use \`make\` ~~\`old\`~~ ${outdated} here.`],
	['Use `make old all`.', 'make old', `Use ~~\`make old\`~~ ${outdated} \`all\`.`],
	['Use `ci --on=old -v`.', 'old', `Use \`ci\` ~~\`--on=old\`~~ ${outdated} \`-v\`.`],
	['**Mind this. Ovens** run hot.', 'Ovens** run hot.', `**Mind this. ~~Ovens~~** ~~run hot.~~ ${outdated}`],
	[table('| api | old |'), '| api | old |', table(`| ~~api~~ | ~~old~~ ${outdated} |`)],
	['- first one\n- second one', 'first one\n- second one', `- ~~first one~~\n- ~~second one~~ ${outdated}`],
	[
		'```sh\nmake old\n```\n\nText.',
		'make old',
		`\`\`\`sh\nmake old\n\`\`\`\n\nAbove: ~~\`make old\`~~ ${outdated}\n\nText.`,
	],
])('in %j, %j is retired', async (body, quote, expected) => {
	expect(await bodyAfter(body, edit('retire', quote))).toBe(expected);
});

test.each(['Cut on Jenkins', '"Cut on Jenkins"', "'Cut on Jenkins'", '>\n  Cut on\n  Jenkins'])(
	'the description %j stays one YAML value',
	async description => {
		const text = `on Buildkite: see "it" # and it's \\ fine`;
		const {after} = await correct(
			claudeNote('a', 'Text.', {description}),
			correctionOf([edit('replace', 'on Jenkins', text)]),
		);
		expect(matter(after['a.md'], {}).data.description.trim()).toBe(`Cut ${text}`);
	},
);

test('a superseded note keeps its words, and says so in its status, description, first line and index line', async () => {
	const files = {'MEMORY.md': '- [A](a.md) — on Jenkins\n', ...claudeNote('a', 'Restart it.', {description: 'Agents'})};
	const {after} = await correct(
		files,
		correctionOf([edit('supersede'), {...edit('replace', 'on Jenkins', 'was on Jenkins'), note: 'MEMORY.md'}]),
	);
	expect(bodyOf(after['a.md'])).toBe(`Superseded on ${today} by [[move]].\n\nRestart it.`);
	expect(fieldsOf(after['a.md'])).toMatchObject({status: 'superseded', description: 'Superseded: Agents'});
	expect(after['MEMORY.md']).toBe('- [A](a.md) — Superseded: was on Jenkins\n');
});

describe.each(['', '---\ntitle: Agents\n---\n\n'])('after the frontmatter %j', head => {
	test.each([
		'# Agents\n\nBig disks.',
		'Agents\n======\n\nBig disks.',
		'- Big disks\n- Fast cores',
		table('| api | old |'),
		'```sh\nmake old\n```',
		'    make old',
		'> Big disks.',
	])('the notice that supersedes %j is a paragraph of its own', async body => {
		const {after} = await correct({'a.md': `${head}${body}\n`}, correctionOf([edit('supersede')]));
		expect(after['a.md']).toContain(`Superseded on ${today} by [[move]].\n\n${body}\n`);
	});
});

describe('a correction is rejected', () => {
	const body = `It runs on **Jenkins** and \`ci --fast\`. Jenkins is slow.\n\n${table('| api | old |')}\n\n\`\`\`sh\nmake\n\`\`\`\n\n## Spec (locked)\n\nFixed text.`;
	test.each([
		[edit('replace', 'TeamCity', 'x'), 'is not in a.md'],
		[edit('replace', 'Jenkins', 'Buildkite'), 'is in a.md 2 times'],
		[edit('replace', 'is slow', 'has 64 cores'), '"64" is not in'],
		[edit('replace', 'is slow', 'has 50,000 jobs'), '"50,000" is not in'],
		[edit('replace', 'is slow', 'is on TeamCity'), '"TeamCity" is not in'],
		[edit('replace', 'is slow', 'ended on 2031-04-05'), '"2031" is not in'],
		[edit('replace', '--fast', '--unsafe'), '"unsafe" is not in'],
		[edit('replace', 'is slow'), 'has no text'],
		[edit('replace', 'Jenkins** and', 'Buildkite and'), 'leave markup unclosed'],
		[edit('replace', 'api | old', 'api'), 'break a table'],
		[edit('replace', 'make\n```', 'make'), 'leave a code fence open'],
		[edit('replace', 'type: project', 'pinned: true'), 'not inside one value'],
		[edit('remove', 'Fixed text.'), 'locked'],
		[edit('supersede'), 'locked'],
		[{...edit('remove', 'x'), note: '../a.md'}, 'is not a note of this KB'],
	])('%j: %s', (bad, cause) => {
		expect(review(claudeNote('a', body), correctionOf([bad])).finding).toMatchObject({
			rule: 'answer-rejected',
			message: expect.stringContaining(cause),
		});
	});

	test("whose value is only in a model's fact, and not one whose value the owner said", () => {
		const edits = [edit('replace', 'is slow', 'is on TeamCity')];
		expect(review(claudeNote('a', body), correctionOf(edits, {fact: 'It is on TeamCity'})).offer).toBeUndefined();
		expect(review(claudeNote('a', body), correctionOf(edits, {said: 'we use teamcity'})).offer).toBeDefined();
	});

	test('and the others stand, each seeing the text that the one before it left', async () => {
		const {after, remarks} = await correct(
			claudeNote('a', 'It runs on Jenkins weekly.'),
			correctionOf([edit('replace', 'on Jenkins', 'on Buildkite')]),
			correctionOf([edit('remove', 'on Jenkins weekly')]),
			correctionOf([edit('replace', 'weekly', 'daily')]),
		);
		expect(bodyOf(after['a.md'])).toBe('It runs on Buildkite daily.');
		expect(remarks).toEqual([expect.stringContaining('was rejected')]);
	});
});

test('one that is inferred, or removes the last copy of a literal, starts unticked and names it', () => {
	const files = claudeNote('a', 'The id is app-7731. It is slow.');
	expect(review(files, correctionOf([edit('remove', 'It is slow.')])).offer.trust).toBe('likely');
	expect(review(files, correctionOf([edit('remove', 'It is slow.')], {basis: 'inferred'})).offer.trust).toBe(
		'optional',
	);
	expect(review(files, correctionOf([edit('remove', 'The id is app-7731.')])).offer).toMatchObject({
		trust: 'optional',
		reason: expect.stringContaining('7731'),
	});
});

test('afterwards it says where the old value still stands', async () => {
	const files = {
		...claudeNote('a', 'It runs on Jenkins.'),
		...claudeNote('b', 'Restart Jenkins.\n\nJenkins gave way to Buildkite.'),
	};
	const {remarks} = await correct(files, correctionOf([edit('replace', 'on Jenkins', 'on Buildkite')]));
	expect(remarks).toEqual(['"Jenkins" still stands in b.md:8.']);
});

test('removing the words of a link names the address that goes with them', () => {
	const files = claudeNote('a', 'See [the docs](http://x.example/j) now.');
	expect(review(files, correctionOf([edit('remove', 'the docs')])).offer).toMatchObject({
		trust: 'optional',
		reason: expect.stringContaining('http://x.example/j'),
	});
});

test('of the values that a rewording drops, one that stands everywhere is not named', async () => {
	const steps = Array.from({length: 12}, (_, step) => `- CI has step ${step}.`).join('\n');
	const files = {...claudeNote('a', 'Ask CI to start Hudson.'), ...claudeNote('b', `Restart Hudson.\n\n${steps}`)};
	const {remarks} = await correct(files, correctionOf([edit('replace', 'Ask CI to start Hudson', 'It starts alone')]));
	expect(remarks).toEqual(['"Hudson" still stands in b.md:8.']);
});

test.each([
	['can', 'could', 'It could run.', []],
	['renders', 'rendered', 'It is done.', []],
	['jest', 'vitest', 'Tests use vitest.', ['"jest" still stands in b.md:8.']],
])('a plain word is named only if it is a value: %s', async (old, fresh, fact, expected) => {
	const files = {...claudeNote('a', `The suite ${old} nightly.`), ...claudeNote('b', `Nobody ${old} here.`)};
	const {remarks} = await correct(files, {...correctionOf([edit('replace', old, fresh)]), fact});
	expect(remarks).toEqual(expected);
});
