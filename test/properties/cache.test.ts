import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {expect, test, vi} from 'vitest';
import {inspect} from '../../source/checks/inspect.ts';
import {loadKb} from '../../source/kb/load.ts';
import {openNoteCache} from '../../source/kb/note-cache.ts';
import {Note} from '../../source/note/note.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {planToJson} from '../../source/pass/plan-json.ts';
import {Planner} from '../../source/pass/planner.ts';
import {contextFor} from '../../source/run/open-pass.ts';
import {readAhead} from '../../source/run/read-ahead.ts';
import {pipeline} from '../../source/stages/pipeline.ts';
import {daysAgo, dreamNote, writeFolder} from '../support/folders.ts';
import {messyKb, seeded} from './messy-kb.ts';

const now = Date.now();

const everyNote = {minCharacters: 0, minNoteLength: 0};

async function planOf(root, {layout, asOf, readsAhead}, cache) {
	const loaded = loadKb(root, {layout, cache});
	if (readsAhead) await readAhead(loaded, {}, everyNote);
	const context = {...contextFor(loaded, {offline: true, asOf}), now};
	const plan = await new Planner(pipeline, context, inspect(loaded, context.today)).plan({decide: takeTicked});
	const texts = [...plan.after.files].map(([name, {text}]) => [name, text]);
	return JSON.stringify([planToJson(plan, await (await context.compare(loaded)).pairs()), texts], undefined, 1);
}

const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

/** Each changes the KB around one note, or gives other options for the runs that follow. */
const changes = {
	append: file => edit(file, text => `${text}\n\nUpdate: we no longer deploy the API to ECS. Jobs retry 5 times.\n`),
	reword: file => edit(file, text => text.replace(/Vercel|weekly|pnpm/, 'Heroku')),
	copy: file => fs.copyFileSync(file, file.replace(/\.md$/, '-again.md')),
	rename: file => fs.renameSync(file, path.join(path.dirname(file), `log-2026-01-05-${path.basename(file)}`)),
	remove: file => fs.rmSync(file),
	touch: file => fs.utimesSync(file, new Date(now - 7_200_000), new Date(now - 7_200_000)),
	age: file => fs.utimesSync(file, new Date(2020, 1), new Date(2020, 1)),
	hooks: (_file, root) =>
		edit(path.join(root, 'MEMORY.md'), text => text.replaceAll('a hook', 'We deploy the API to Heroku')),
	instructions: (_file, root) => void writeFolder({'CLAUDE.md': 'We deploy the API to ECS.\n'}, root),
	settings: (_file, root) => void writeFolder({'.dream/config.yaml': 'retention:\n  tech: 5\n'}, root),
	layout: () => ({layout: 'claude'}),
	day: () => ({asOf: daysAgo(-400)}),
};

test('a plan is the same with the cache and without it, whatever has changed since the last run', async () => {
	const change = fc.tuple(fc.constantFrom(...Object.keys(changes)), fc.nat());
	await fc.assert(
		fc.asyncProperty(
			messyKb,
			fc.array(change, {minLength: 2, maxLength: 3}),
			fc.boolean(),
			async ({layout, files}, steps, readsAhead) => {
				const root = writeFolder(files);
				let options = {layout, readsAhead};
				await planOf(root, options, openNoteCache(root));
				for (const [name, pick] of steps) {
					const notes = fs.readdirSync(path.join(root, 'memory')).sort();
					if (notes.length === 0) return;
					options = {...options, ...changes[name](path.join(root, 'memory', notes[pick % notes.length]), root)};
					expect(await planOf(root, options, openNoteCache(root))).toBe(await planOf(root, options));
				}
			},
		),
		seeded(40),
	);
});

test.each([
	['reading ahead', true],
	['an earlier run', false],
])('after %s, a pass parses no note that it has no business with', async (_what, readsAhead) => {
	const path = 'memory/tech-fonts.md';
	const root = writeFolder({
		...dreamNote('tech-fonts', 'Headlines are set in Garamond.', {description: 'Garamond headlines'}),
		'MEMORY.md': '- [Fonts](memory/tech-fonts.md) — Garamond for all headlines\n',
	});
	if (!readsAhead) await planOf(root, {layout: 'claude'}, openNoteCache(root));
	const loaded = loadKb(root, {layout: 'claude', cache: openNoteCache(root)});
	if (readsAhead) await readAhead(loaded, {}, everyNote);

	const parse = vi.spyOn(Note.prototype, 'blocks', 'get');
	const context = contextFor(loaded, {offline: true});
	await new Planner(pipeline, context, inspect(loaded, context.today)).plan({decide: () => false});
	const parsed = new Set(parse.mock.contexts.map(note => note.path));
	parse.mockRestore();
	expect([parsed.has('MEMORY.md'), parsed.has(path)]).toEqual([true, false]);
});
