import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {planToJson} from '../../source/pass/plan-json.ts';
import {noticesOf} from '../../source/pass/summary.ts';
import {claudeNote, daysAgo, readFolder, today, writeFolder} from '../support/folders.ts';
import {runPass} from '../support/run-pass.ts';
import {applyTo, hermes, oneFile, unattended} from './support.ts';

const rule = 'Never rename scanned invoices.';
const fact = 'Backups run every Sunday.';

describe('unattended', () => {
	it.each([
		['the last of a Hermes file', hermes(rule, fact, rule), hermes(rule, fact)],
		['several in a row', hermes(rule, rule, rule, fact), hermes(rule, fact)],
		['a bullet, with no final newline', `- ${rule}\n- ${fact}\n- ${rule}`, `- ${rule}\n- ${fact}`],
		['a paragraph', `${rule}\n\n${rule}\n\n${fact}\n`, `${rule}\n\n${fact}\n`],
		['a list with its lead-in', `Rules:\n- ${rule}\n\nRules:\n- ${rule}\n`, `Rules:\n- ${rule}\n`],
		[
			'a section with steps',
			'## A\n1. Stop it.\n2. Wipe it.\n\n## A\n1. Stop it.\n2. Wipe it.\n\n## B\n- b\n',
			'## A\n1. Stop it.\n2. Wipe it.\n\n## B\n- b\n',
		],
		[
			'a section that a later one outgrew',
			`## A\n- ${rule}\n\n## A\n- ${rule}\n- ${fact}\n`,
			`## A\n- ${rule}\n- ${fact}\n`,
		],
		['the copy with no marker', `- ${rule}\n<!-- key:1 -->\n- ${rule}\n`, `<!-- key:1 -->\n- ${rule}\n`],
	])('a repeat goes: %s', async (_what, before, after) => {
		expect(await applyTo(oneFile(before), unattended)).toBe(after);
	});

	it.each([
		['two headings', `## Billing\n- ${fact}\n\n## Search\n- ${fact}\n`],
		['two bold lines', `**Billing**\n\nOne.\n\n${fact}\n\n**Search**\n\nTwo.\n\n${fact}\n`],
		['two labels', `Billing\n- ${fact}\n\nSearch\n- ${fact}\n`],
		[
			'two procedures',
			'1. Run the tests.\n2. Tag it.\n\nOr, for a hotfix, do this.\n\n1. Run the tests.\n2. Push it.\n',
		],
		['one word', `- ${fact}\n- ${fact.replace('Sunday', 'Monday')}\n`],
		['two markers', `<!-- key:1 -->\n- ${rule}\n<!-- key:2 -->\n- ${rule}\n`],
		['what follows', `- ${fact}\n- ${rule}\n- ${fact}\n- Except in August.\n`],
		['a lock', `## Rules (locked)\n- ${rule}\n- ${rule}\n`],
		['more words', `- ${fact} They take an hour.\n- ${fact}\n`],
	])('both stay where they are told apart by %s', async (_what, text) => {
		expect(await applyTo(oneFile(text), unattended)).toBe(text);
	});

	it.each([
		['a vault', {'.obsidian/app.json': '{}'}],
		["Codex's memory", {'memory_summary.md': 'v1\n'}],
	])('nothing goes in %s', async (_where, beside) => {
		const {proposals} = await runPass(oneFile(`- ${rule}\n- ${rule}\n`, 'MEMORY.md', beside));
		expect(proposals.map(({trust}) => trust)).toEqual(['likely']);
	});

	it('an instruction file changes only when it is named', async () => {
		const text = `- ${rule}\n- ${rule}\n`;
		const file = oneFile(text, 'AGENTS.md', {'note.md': `${fact}\n`, 'state.json': '{"own": 1}'});
		expect((await runPass(path.dirname(file), unattended)).after['AGENTS.md']).toBe(text);
		expect(await applyTo(file, unattended)).toBe(`- ${rule}\n`);
		expect(readFolder(path.dirname(file))['state.json']).toBe('{"own": 1}');
	});

	it("an index's facts and its lines are both looked after", async () => {
		const files = {
			'MEMORY.md': `- [Tabs](tabs.md) — tabs\n- [Vans](vans.md) — vans\n- ${rule}\n- ${rule}\n`,
			...claudeNote('tabs', 'Indent with tabs.'),
			...claudeNote('vans', 'The van is due in March.'),
			...claudeNote('ports', 'The API listens on 8080.'),
		};
		const {after} = await runPass(files, unattended);
		expect(after['MEMORY.md'].split(rule)).toHaveLength(2);
		expect(after['MEMORY.md']).toMatch(/\(tabs\.md\)[\s\S]*\(ports\.md\)/);
	});

	it('a secret is redacted once', async () => {
		const token = `ghp_${'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'}`;
		const text = await applyTo(oneFile(hermes(`The bot uses ${token}.`, fact)), unattended);
		expect(text).toMatch(/^The bot uses \[REDACTED[^\]]*\]\.\n§\nBackups run every Sunday\.$/);
	});

	it('an inbox item becomes an entry, and a known one is settled', async () => {
		const kb = writeFolder({
			'MEMORY.md': hermes(rule, fact),
			'.dream/inbox/a.md': `- The kiln fires at 1200 degrees.\n- ${fact}\n`,
		});
		const {after} = await runPass(kb, unattended);
		expect(after).toEqual({'MEMORY.md': hermes(rule, fact, 'The kiln fires at 1200 degrees.')});
	});
});

describe('a review', () => {
	const reworded = [
		'Use pnpm for package management in all projects.',
		'Always use pnpm as the package manager for projects.',
	];

	it('keeps one of two wordings', async () => {
		const text = `- ${reworded[0]}\n- ${fact}\n- ${reworded[1]}\n`;
		expect(await applyTo(oneFile(text), unattended)).toBe(text);
		expect(await applyTo(oneFile(text))).toBe(`- ${fact}\n- ${reworded[1]}\n`);
	});

	it('quotes every copy of a repeat, at its line on disk', async () => {
		const {plan} = await runPass(
			oneFile(`## A\n- x\n\n## A\n- x\n\n## B\n- ${rule}\n  - ${fact}\n- ${rule}\n  - ${fact}\n`),
		);
		const {notes, evidence} = planToJson(plan, []).proposals.at(-1);
		expect(notes).toEqual(['MEMORY.md']);
		expect(evidence).toEqual([8, 10].map(line => ({note: 'MEMORY.md', line, text: `- ${rule}\n  - ${fact}`})));
	});

	it('takes neither place in the file for the newer, and removes the loser alone', async () => {
		const text = hermes('We deploy the web app to ECS.', fact, 'We deploy the web app to Vercel.');
		const {proposals} = await runPass(oneFile(text));
		expect(proposals[0].reason).toContain('Nothing tells which is right');
		expect(await applyTo(oneFile(text), {answer: () => 'b'})).toBe(hermes(fact, 'We deploy the web app to Vercel.'));
	});

	it.each([
		['headings', '## Billing\n- The database is Postgres 15.\n\n## Search\n- The database is Postgres 16.\n'],
		['the file that each is about', '- `a.ts` has 99 lines of code.\n- `b.ts` has 64 lines of code.\n'],
	])('raises no conflict across %s', async (_what, text) => {
		const {proposals} = await runPass(oneFile(text));
		expect(proposals.filter(({trust}) => trust !== 'optional')).toEqual([]);
	});

	it('names a proposal by its words, so that an answer does not pass to what comes to stand on its lines', async () => {
		const idsOf = async (...entries) => (await runPass(oneFile(hermes(...entries)))).proposals.map(({id}) => id);
		const [id] = await idsOf(rule, rule);
		expect((await idsOf(fact, fact, rule, rule)).indexOf(id)).toBe(1);
	});

	it.each([
		['section', `# Log\n\n## Hive\n- ${fact}\n\n## Market\n- Sold jars.\n\n## Hive\n- ${fact}\n`],
		['paragraph', `# Log\n\n${fact}\n\n${fact}\n`],
	])('ticks a %s that an ordinary note repeats', async (_what, text) => {
		const {proposals, after} = await runPass({'log-a.md': text});
		expect(proposals.map(({trust}) => trust)).toEqual(['likely']);
		expect(after['log-a.md'].split(fact)).toHaveLength(2);
	});
});

describe('over its budget', () => {
	const section = (heading, lines) =>
		`## ${heading}\n${Array.from({length: lines}, (_, line) => `- ${heading.length * line}x\n`).join('')}\n`;

	it('the oldest sections move, and no more than must, to a file that is linked', async () => {
		const [rules, newer, oldest, old] = [section('Rules', 60), ...[1, 30, 20].map(age => section(daysAgo(age), 60))];
		const file = oneFile(`# Memory\n\n${rules}${newer}${oldest}${old}`);
		const archive = `archive-${today}.md`;
		const text = await applyTo(file, {only: ['index']});
		expect(text).toBe(`# Memory\n\n- [Older sections](${archive}) — moved here on ${today}\n\n${rules}${newer}${old}`);
		expect(fs.readFileSync(path.join(path.dirname(file), archive), 'utf8')).toBe(`# Memory\n\n${oldest.trimEnd()}\n`);
	});

	it('finished work moves, and what is open or lies ahead stays', async () => {
		const staying = `${section('Definition of done', 70)}${section(daysAgo(-9), 70)}## ${daysAgo(9)}\n- [ ] Call back\n\n`;
		const {after} = await runPass(oneFile(`${staying}${section('Migration (done)', 70)}`), {only: ['index']});
		expect(after['MEMORY.md']).toContain(staying.trimEnd());
		expect(after[`archive-${today}.md`]).toMatch(/^## Migration \(done\)/);
	});

	it.each(['', '# Memory\n\n', '# Memory\n\nRules:\n\n'])(
		'the link is at the top where the first section moves: %j',
		async top => {
			const [oldest, ...rest] = [30, 20, 10].map(age => section(daysAgo(age), 98));
			const text = `${top}${oldest}${rest.join('')}`;
			for (const kb of [oneFile(text), writeFolder({'MEMORY.md': text})]) {
				const {after, plan} = await runPass(kb, {only: ['relink', 'index']});
				expect(after['MEMORY.md']).toMatch(/^(# Memory\n\n)?- \[Older sections\]\(archive-/);
				expect(after['MEMORY.md'].trimEnd().split('\n').length).toBeLessThanOrEqual(200);
				expect(noticesOf(plan)).toEqual([`For archive-${today}.md: "${daysAgo(30)}", "${daysAgo(20)}".`]);
			}
		},
	);

	it.each([
		'## Standing rules (since 2020-01-01)\n- Indent with tabs.',
		'## Prices as of 2020-01-01\n- A jar costs 6.',
		'## Rules (2020-01-01)\n- Never push to main.',
		'## 2020-01-01\n- TODO: call the vet',
		'## 2020-01-01\n1. [ ] Call the vet',
		'## 2020-01-01\n- Still waiting for the vet.',
		'## To-do\n### 2020-01-01\n- Call the vet',
	])('what still holds stays: %j', async staying => {
		const log = [30, 20, 10].map(age => section(`Standup ${daysAgo(age)}`, 70)).join('');
		const {after} = await runPass(oneFile(`${staying}\n\n${log}`), {only: ['index']});
		expect(after['MEMORY.md']).toContain(staying);
		expect(after[`archive-${today}.md`]).toMatch(/^## Standup/);
	});

	it('a Hermes file is reported, since its agent reads no other', async () => {
		const {findings, proposals} = await runPass(oneFile(hermes(rule, 'é'.repeat(1400)), 'USER.md'));
		expect(findings).toMatchObject([{rule: 'index-over-budget', message: expect.stringContaining('1,433 of 1,375')}]);
		expect(proposals).toEqual([]);
	});
});
