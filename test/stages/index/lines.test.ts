import {describe, expect, test} from 'vitest';
import {applyEdits} from '../../../source/kb/edits.ts';
import {loadKb} from '../../../source/kb/load.ts';
import {takeSafe} from '../../../source/pass/answers.ts';
import {refreshHooks} from '../../../source/stages/index/stale-hooks.ts';
import {claudeNote, dreamNote, writeFolder} from '../../support/folders.ts';
import {runPass} from '../../support/run-pass.ts';

const index = (files, options) => runPass(files, {only: ['index'], decide: takeSafe, ...options});

describe("the owner's words in a generated index", () => {
	const notes = {
		...dreamNote('tech-kiln', 'The kiln is electric.'),
		...dreamNote('user-potter', 'The user throws bowls.'),
	};
	const kiln = '- [Our kiln](memory/tech-kiln.md) — ask Facilities first\n';
	const potter = '## User\n\n- [Potter](memory/user-potter.md) — bowls\n';

	test.each([
		['a heading of their own', `## Only in the annex\n\n${kiln}`],
		['a type under a heading of their own', `## Veraltet\n\n### Project\n\n${kiln}`],
		['a lead-in', `## Project\n\nUntil the move:\n\n${kiln}`],
		['a parent item', `## Project\n\n- Winter only\n  ${kiln}`],
		['a heading with nothing under it', `## Tech\n\n${kiln}\n## Fire nothing on Sundays\n`],
		['the same line under two headings', `## Annex\n\n${kiln}\n## Basement\n\n${kiln}`],
		['a dead entry', `## Tech\n\n${kiln}- [Wheel](memory/tech-wheel.md) — it wobbles\n`],
	])('stay unattended: %s', async (_name, rest) => {
		const text = `# Memory\n\n${potter}\n${rest}`;
		expect((await index({...notes, 'MEMORY.md': text}, {only: ['relink', 'index']})).after['MEMORY.md']).toBe(text);
	});

	test('a new entry is not put under them', async () => {
		const text = `# Memory\n\n${potter}\n## Sold\n\n### Tech\n\nThe gas kiln.\n`;
		expect((await index({...notes, 'MEMORY.md': text})).after['MEMORY.md']).toBe(
			`${text}\n## Tech\n\n- [Kiln](memory/tech-kiln.md) — kiln\n`,
		);
	});

	test.each([
		['their own words', 'thin is best', 'thin is best'],
		['the old description', 'Glaze recipes', 'Slip recipes'],
	])('when a description changes, a hook in %s is true to it or kept', async (_name, hook, expected) => {
		const line = '- [My title](memory/tech-glaze.md) — ';
		const files = description => ({
			...dreamNote('tech-glaze', 'Mix it thin.', {description}),
			'MEMORY.md': `# Memory\n\n## Tech\n\n${line}${hook}\n`,
		});
		const [loaded, draft] = ['Glaze recipes', 'Slip recipes'].map(text => loadKb(writeFolder(files(text))));
		const edits = refreshHooks(draft, loaded, draft.indexes[0]).flatMap(({choices}) => choices[0].edits);
		expect(applyEdits(draft, edits, 0).draft.indexes[0].text).toContain(line + expected);
	});
});

describe('what needs no entry', () => {
	const listed = ['a', 'b', 'c', 'd', 'hub'];
	const files = hub => ({
		...Object.assign(
			{},
			...[...listed, 'oak', 'elm'].map(name => claudeNote(name, name === 'hub' ? hub : `About ${name}.`)),
		),
		'MEMORY.md': listed.map(name => `- [${name}](${name}.md)\n`).join(''),
	});

	test.each([
		['a list', 'Trees that we have. All are old.\n\n- [[oak]] — tall\n- [[elm]] — ill'],
		['a sentence', 'See [[oak]] and [[elm]].'],
	])('notes that a hub names in %s', async (_name, hub) => {
		expect((await index(files(hub))).proposals).toEqual([]);
	});

	test('but not notes that another mentions in passing', async () => {
		const {after} = await index(files('The gate sticks. It is by [[oak]] and [[elm]]. Lift it first.'));
		expect(after['MEMORY.md']).toMatch(/elm\.md[\s\S]*oak\.md/);
	});

	test("the client's working folders", async () => {
		const working = ['logs/2026/one', 'sessions/two', 'proposals/three'].map(name => claudeNote(name, 'Text.'));
		const {after} = await index(Object.assign(claudeNote('oak', 'Tall.'), ...working));
		expect(after['MEMORY.md']).toBe('- [Oak](oak.md) — oak\n');
	});
});

test('a line that disagrees with its note can win, or lose, but only by an answer', async () => {
	const files = {
		...claudeNote('proxy', 'The proxy listens on port 8080.'),
		'MEMORY.md': '- [Proxy](proxy.md) — The proxy listens on port 9090\n',
	};
	expect((await runPass(files, {only: ['index']})).after).toEqual(files);
	expect((await index(files, {answer: () => 'accept'})).after['MEMORY.md']).toContain('8080');
	const {after} = await index(files, {answer: () => 'note'});
	expect(after).toEqual({...files, 'proxy.md': files['proxy.md'].replace('8080', '9090')});
});
