import path from 'node:path';
import {expect, it} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {planChosen} from '../../source/run/plan-corrections.ts';
import {claudeNote, readFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {runPass} from '../support/run-pass.ts';
import {applyTo, hermes, oneFile, unattended} from './support.ts';

const fresh = 'The kiln fires at 1200 degrees.';
const old = 'Backups run every Sunday.';
const inbox = (...items) => ({'.dream/inbox/a.md': items.map(item => `- ${item}\n`).join('')});

it.each([
	['a lead-in', `Never do:\n- Push to main.\n`, `- ${fresh}\n\nNever do:\n- Push to main.\n`],
	['a label', `# Memory\n\nDislikes\n- Long replies\n`, `# Memory\n\n- ${fresh}\n\nDislikes\n- Long replies\n`],
	['a bold line', `- ${old}\n\n**Staging**\n\n- Port 1\n`, `- ${old}\n- ${fresh}\n\n**Staging**\n\n- Port 1\n`],
	['a section', `# Memory\n\n## Billing\n- ${old}\n`, `# Memory\n\n- ${fresh}\n\n## Billing\n- ${old}\n`],
	['only its title', `## Gemini Added Memories\n* ${old}\n`, `## Gemini Added Memories\n* ${old}\n* ${fresh}\n`],
])('an inbox item is narrowed by nothing in a file with %s', async (_what, before, after) => {
	expect(await applyTo(oneFile(before, 'GEMINI.md', inbox(fresh)), unattended)).toBe(after);
});

it.each([
	['a quotation', `> ${fresh}\n`, `# Memory\n\n- ${old}\n\n> ${fresh}\n\nNever:\n- Push to main.\n`],
	[
		'its own heading',
		`## Kiln\n- ${fresh}\n`,
		`# Memory\n\n- ${old}\n\nNever:\n- Push to main.\n\n## Kiln\n\n${fresh}\n`,
	],
])('an item keeps its form: %s', async (_what, item, after) => {
	const file = oneFile(`# Memory\n\n- ${old}\n\nNever:\n- Push to main.\n`, 'GEMINI.md', {'.dream/inbox/a.md': item});
	expect(await applyTo(file, unattended)).toBe(after);
});

it('two items are two entries of an empty Hermes file', async () => {
	const file = oneFile('', 'MEMORY.md', {...inbox(fresh, old), 'MEMORY.md.lock': ''});
	expect(await applyTo(file, unattended)).toBe(hermes(fresh, old));
});

it('an item with fields becomes an entry with its description', async () => {
	const item = `---\ndescription: Glaze firing\ntype: project\nsource: mcp\n---\n\n${fresh}\n`;
	const {after} = await runPass({'MEMORY.md': `- ${old}\n`, '.dream/inbox/a.md': item}, unattended);
	expect(after).toEqual({'MEMORY.md': `- ${old}\n- Glaze firing. ${fresh}\n`});
});

it.each([
	['no notes', '', {}],
	['a note', '- [Tabs](tabs.md) — tabs\n', claudeNote('tabs', 'Indent with tabs.')],
])("a new fact is an entry of Claude Code's MEMORY.md that has facts and %s", async (_what, lines, notes) => {
	const files = {...notes, 'MEMORY.md': `# Memory\n\n${lines}- ${old}\n`};
	const expected = {...notes, 'MEMORY.md': `${files['MEMORY.md']}- ${fresh}\n`};
	expect((await runPass({...files, ...inbox(fresh)}, unattended)).after).toEqual(expected);

	const kb = writeFolder(files);
	await dream(['correct', fresh, kb], {input: 'y\ny\n'});
	expect(readFolder(kb)).toEqual(expected);
});

it.each([
	['links a note', `${fresh} See [[tabs]].\n`],
	['has a field of its own', `---\npinned: true\n---\n\n${fresh}\n`],
])('an item that %s becomes a note, which MEMORY.md links', async (_what, item) => {
	const files = {...claudeNote('tabs', 'Indent with tabs.'), 'MEMORY.md': `- ${old}\n`, '.dream/inbox/a.md': item};
	const {after} = await runPass(files, unattended);
	const [added] = Object.keys(after).filter(name => name.includes('kiln'));
	expect(after[added]).toContain(fresh);
	expect(after['MEMORY.md']).toContain(`](${added})`);
});

it('a new fact is a listed note where MEMORY.md is mainly an index', async () => {
	const names = ['tabs', 'vans', 'ports'];
	const notes = Object.assign({}, ...names.map(name => claudeNote(name, `All about ${name}.`)));
	const index = `${names.map(name => `- [${name}](${name}.md) — ${name}\n`).join('')}- ${old}\n`;
	const {after} = await runPass({...notes, 'MEMORY.md': index, ...inbox(fresh)}, unattended);
	const [added] = Object.keys(after).filter(name => name.includes('kiln'));
	expect(after['MEMORY.md']).toContain(`(${added})`);
});

it('an item that its file has no room for stays in the inbox, and the run says why', async () => {
	const full = hermes(old, 'é'.repeat(2130));
	const late = 'The glaze shelf holds forty pots.';
	const file = oneFile(full, 'MEMORY.md', inbox(fresh, late));
	const {stderr} = await dream(['--auto', file]);
	expect(readFolder(path.dirname(file))['MEMORY.md']).toBe(hermes(full, fresh));
	expect(readFolder(path.join(path.dirname(file), '.dream/inbox'))).toEqual({'a.md': `- ${late}\n`});
	expect(stderr).toContain('stays in the inbox, because it would take MEMORY.md over its 2,200 characters');
});

it.each([
	[2100, []],
	[2190, ['MEMORY.md is now longer than Hermes takes: 2,227 of 2,200 characters.']],
])("the owner's fact is added to %i characters, with a word if that passes the cap", async (length, expected) => {
	const file = oneFile(hermes('Likes jazz.', 'x'.repeat(length - 14)));
	const fact = 'The boiler is serviced in October.';
	const {plan, remarks} = await planChosen(loadKb(file), [], fact);
	expect(plan.after.files.get('MEMORY.md').text).toContain(fact);
	expect(remarks).toEqual(expected);
});
