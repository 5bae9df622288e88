import {describe, expect, test} from 'vitest';
import {takeSafe} from '../../source/pass/answers.ts';
import {claudeNote, dreamNote} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';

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

	test('a hook stays when the description changes, unless it only repeated the description', async () => {
		const after = async hook => {
			const files = {
				...dreamNote('tech-glaze', 'Mix it thin.', {description: 'Recipes are on 10.4.8.15 now'}),
				'MEMORY.md': `# Memory\n\n## Tech\n\n- [My title](memory/tech-glaze.md) — ${hook}\n`,
			};
			return (await index(files, {only: ['index', 'scope']})).after['MEMORY.md'];
		};
		expect(await after('thin is best')).toContain('[My title](memory/tech-glaze.md) — thin is best');
		expect(await after('Recipes are on 10.4.8.15 now')).toMatch(/\[My title\].* — Recipes are on \D+ now/);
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
