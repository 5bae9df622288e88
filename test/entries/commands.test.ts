import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {readFolder, writeFolder} from '../support/folders.ts';
import {judgedPass} from '../support/judges/judged-pass.ts';
import {dream} from '../support/run-dream.ts';
import {hermes, oneFile} from './support.ts';

const [rule, fact, secret] = [
	'Never rename scanned invoices.',
	'Builds run on Jenkins.',
	'The owner sees a therapist on Mondays.',
];
const read = file => fs.readFileSync(file, 'utf8');
const historyOf = file => JSON.stringify(readFolder(path.join(path.dirname(file), '.dream')));

test('search and context give an entry with its headings', async () => {
	const file = oneFile(`# Memory\n\n## Billing\n- ${rule}\n\n## Tools\n- ${fact}\n`);
	expect((await dream(['search', 'jenkins', file])).stdout).toBe('MEMORY.md:7 — Tools › Builds run on Jenkins');
	expect((await dream(['list', file])).stdout).toContain('MEMORY.md:4 — Billing › Never rename');
	expect(JSON.parse((await dream(['search', '--json', 'jenkins', file])).stdout).matches).toMatchObject([
		{under: 'Tools'},
	]);
	const {memories} = JSON.parse((await dream(['context', '--query', 'billing', file])).stdout);
	expect(memories).toMatchObject([{note: 'MEMORY.md:4', title: 'Billing', content: `- ${rule}`}]);
});

test('forget takes one entry, and a later purge erases it from history', async () => {
	const file = oneFile(hermes(rule, secret, rule));
	await dream(['--auto', file]);
	const {stdout} = await dream(['forget', 'therapist', file], {input: 'y\n'});
	expect(stdout).toContain(`[note:MEMORY.md:3] — "${secret}" [Y/n]`);
	expect(read(file)).toBe(rule);
	expect(historyOf(file)).toContain('therapist');

	await dream(['forget', 'therapist', file, '--purge'], {input: 'y\n'});
	expect(historyOf(file)).not.toContain('therapist');
	await dream(['undo', file, '--run', '1'], {input: 'y\n'});
	expect(read(file)).toBe(hermes(rule, rule));
});

test.each([
	['a heading', `## Health\n- ${secret}\n`],
	['two headings', `## Health\n\n### Health again\n- ${secret}\n`],
	['a bold line', `**Health**\n\n- ${secret}\n`],
	['a lead-in', `Health:\n- ${secret}\n`],
])('a purge takes %s that held nothing else, from history too', async (_what, section) => {
	const file = oneFile(`# Memory\n\n- ${rule}\n- ${rule}\n\n${section}\n## Tools\n- ${fact}\n`);
	await dream(['--auto', file]);
	const {stdout} = await dream(['forget', 'therapist', file, '--purge'], {input: 'y\n'});
	expect(stdout).toMatch(/— "Health.* › The owner sees[\s\S]*Erased 1 entry/);
	expect(read(file)).toBe(`# Memory\n\n- ${rule}\n\n## Tools\n- ${fact}\n`);
	expect(historyOf(file)).not.toContain('Health');
	expect(historyOf(file)).toContain('Tools');
});

test('forget keeps a heading that has more under it', async () => {
	const file = oneFile(`# Memory\n\n## Owner\n- ${secret}\n\n### Tools\n- ${fact}\n`);
	await dream(['forget', 'therapist', file], {input: 'y\n'});
	expect(read(file)).toBe(`# Memory\n\n## Owner\n\n### Tools\n- ${fact}\n`);
});

const port = 'The database port is 5432.';
const under = (...labels) => `# Memory\n\n${labels.map(label => `${label}\n- ${port}\n`).join('\n')}`;

test.each([
	['The staging database port is 6543, not 5432.', under('## Production', '## Staging'), ['Staging']],
	['The staging database port is 6543, not 5432.', under('**Production**', '**Staging**'), ['Staging']],
	['The database port is 6543 on staging, not 5432.', under('Production', 'Staging'), ['Staging']],
	['The database port for billing is 6543, not 5432.', under('Billing:', 'Search:'), ['Billing:']],
	['The database port on staging is 6543, not 5432.', under('## Production'), []],
	['The database port is 6543, not 5432.', under('## Billing', '## Search'), []],
	['The database port is 6543, not 5432.', under('## Billing'), ['Billing']],
])('a correction is ticked only under the heading that it means: %s', async (sentence, text, ticked) => {
	for (const kb of [oneFile(text), writeFolder({'MEMORY.md': text})]) {
		const {stdout} = await dream(['correct', '--dry-run', sentence, kb]);
		expect([...stdout.matchAll(/^\[x\] \S+ {2}(.*?)(?: › .*)?$/gm)].map(([, heading]) => heading)).toEqual(ticked);
	}
});

test.each(['User', 'Anna'])('a new fact about %s retires no other', async name => {
	const file = oneFile(hermes(`${name} has a cat.`, `${name} lives in Brno.`, `${name} speaks Czech.`));
	expect((await dream(['correct', '--dry-run', `${name} drives a Skoda.`, file])).stdout).toBe(
		'No passage says otherwise.',
	);
});

test('a correction starts with the entry under the name that it gives, and leaves that name alone', async () => {
	const file = oneFile('# Memory\n\n## Anna\n- Lives in Porto\n\n## Marek\n- Lives in Porto\n');
	const {stdout} = await dream(['correct', '--dry-run', 'Marek lives in Brno.', file]);
	expect(/\w+ ›/.exec(stdout)?.[0]).toBe('Marek ›');
	expect(stdout).not.toContain('~~Marek');
});

test('a correction changes its entry, or removes it with its separator', async () => {
	const file = oneFile(hermes(rule, fact, secret));
	await dream(['correct', 'Builds run on Buildkite, not on Jenkins.', file], {input: 'y\ny\ny\n'});
	expect(read(file)).toBe(hermes(rule, 'Builds run on Buildkite.', secret));

	const edits = [{note: 'MEMORY.md', quote: secret, action: 'remove'}];
	const from = oneFile(JSON.stringify({corrections: [{fact: 'It has ended.', evidence: [], edits}]}), 'from.json');
	await dream(['correct', '--from', from, file], {input: 'y\ny\n'});
	expect(read(file)).toBe(hermes(rule, 'Builds run on Buildkite.'));
});

test('undo takes back the last run on the file that it is given', async () => {
	const kb = writeFolder({'MEMORY.md': hermes(rule, rule), 'USER.md': hermes(fact, fact)});
	for (const name of ['MEMORY.md', 'USER.md']) await dream(['--auto', path.join(kb, name)]);
	await dream(['undo', path.join(kb, 'MEMORY.md')], {input: 'y\n'});
	expect(readFolder(kb)).toEqual({'MEMORY.md': hermes(rule, rule), 'USER.md': fact});
});

test('check gives the budget, and says so where it has read nothing', async () => {
	expect((await dream(['check', oneFile(hermes(rule, fact))])).stderr).toContain('55 of 2,200 characters');
	const {stderr} = await dream(['check', writeFolder({'GEMINI.md': `- ${rule}\n`})]);
	expect(stderr).toMatch(/^No note or entry was read in .* dream \S+GEMINI\.md$/);
});

test("the other agents' memories are offered", async () => {
	const HOME = writeFolder({
		'.hermes/memories/USER.md': rule,
		'.gemini/GEMINI.md': rule,
		'.openclaw/workspace/MEMORY.md': rule,
	});
	const {stderr} = await dream([], {env: {HOME}});
	expect(stderr).toMatch(/Hermes's memory[\s\S]*OpenClaw's memory[\s\S]*GEMINI\.md {2}\(Gemini CLI's memory\)/);
});

test('an audit reads the file whole, and names duplicate entries by their words', async () => {
	const text = hermes('Answer briefly.', fact, 'The owner dislikes long replies.');
	const answer = {duplicates: [['MEMORY.md#Answer briefly', 'MEMORY.md#long replies']]};
	const {requests, proposals} = await judgedPass({'MEMORY.md': text}, [{kind: 'audit', answer}]);
	expect(JSON.stringify(requests[0])).toContain(JSON.stringify(text));
	expect(proposals).toMatchObject([{stage: 'merge', trust: 'likely', notes: ['MEMORY.md:1', 'MEMORY.md:5']}]);
});
