import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {loadKb} from '../../source/kb/load.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {decidedIn} from '../../source/pass/plan.ts';
import {Planner} from '../../source/pass/planner.ts';
import {choicesOf} from '../../source/pass/proposal.ts';
import {contextFor} from '../../source/run/open-pass.ts';
import {forgetStage} from '../../source/stages/forget/stage.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {applyTo, notify, oneFile, unattended} from '../entries/support.ts';
import {plannerFor} from '../support/run-pass.ts';
import {seeded} from './messy-kb.ts';

const sentence = fc.constantFrom(
	'We deploy the web app to ECS.',
	'We deploy the web app to Vercel.',
	'Backups run every Sunday',
	'Backups run every Sunday. They take an hour.',
	'Use pnpm for package management in all projects.',
	'Always use pnpm as the package manager for projects.',
	'**Status:** migrated to Postgres',
);
const frame = fc.constantFrom(
	...['# Memory', '## Billing', '## Search', '### Notes', 'Never do:', '**Staging**', 'Short label', '---'],
	...['<!-- key:1 -->', '```\nmake all\n```', '| a | b |\n|---|---|\n| 1 | 2 |', '- [Tabs](tabs.md) — tabs'],
);
const line = fc.oneof(
	{
		weight: 3,
		arbitrary: fc
			.tuple(fc.constantFrom('- ', '- ', '- ', '* ', '  - ', ' - ', '1. ', '', '', '> '), sentence)
			.map(parts => parts.join('')),
	},
	frame,
);
const memory = fc
	.tuple(fc.boolean(), fc.array(fc.tuple(line, fc.nat(2)), {maxLength: 14, size: 'max'}), fc.boolean())
	.map(([isHermes, lines, isTrimmed]) => {
		const gaps = isHermes ? ['\n', '\n§\n', '\n§\n'] : ['\n', '\n', '\n\n'];
		const text = lines.map(([words, gap], place) => (place > 0 ? gaps[gap] : '') + words).join('');
		return isTrimmed ? text : `${text}\n`;
	});
const picks = fc.array(fc.nat(5), {minLength: 20, maxLength: 20});
const wordsOfLines = text =>
	new Set(
		text
			.split('\n')
			.map(each => each.replace(/\P{L}/gu, ''))
			.filter(Boolean),
	);

test('an unattended run keeps every line of a file and its format, settles, and can be undone', async () => {
	await fc.assert(
		fc.asyncProperty(memory, async text => {
			const file = oneFile(text);
			const applied = await applyTo(file, unattended);
			expect(wordsOfLines(applied)).toEqual(wordsOfLines(text));
			expect(applied.endsWith('\n')).toBe(text.endsWith('\n'));
			expect(applied).not.toMatch(/^§|§\n§|§\n?$/);
			expect(await applyTo(file, unattended)).toBe(applied);

			if (applied !== text) await applyUndo(path.dirname(file), planUndo(path.dirname(file), {}), notify);
			expect(fs.readFileSync(file, 'utf8')).toBe(text);
		}),
		seeded(60),
	);
});

test('any answers about entries pass the loss check of the whole file, and keep its index lines', async () => {
	await fc.assert(
		fc.asyncProperty(memory, picks, async (text, picked) => {
			const planner = plannerFor(oneFile(text));
			const offered = decidedIn(await planner.plan({decide: takeTicked}));
			const answers = new Map(
				offered.map(({proposal}, place) => {
					const choices = choicesOf(proposal);
					return [proposal.id, choices[picked[place % 20] % (choices.length + 1)]?.kind ?? 'skip'];
				}),
			);
			const result = (await planner.plan({decide: takeTicked, answers})).after.files.get('MEMORY.md').text;
			expect(result.includes('(tabs.md)') || text.includes('§')).toBe(text.includes('(tabs.md)') || text.includes('§'));
		}),
		seeded(100),
	);
});

test('forgetting any entries leaves the others as they were, under the same headings', async () => {
	await fc.assert(
		fc.asyncProperty(memory, picks, async (text, picked) => {
			const loaded = loadKb(oneFile(`# Title\n\n${text.replaceAll('# Memory', '## Memory')}`));
			const gone = loaded.notes.filter(({unwritable}, place) => !unwritable && picked[place] < 2);
			const planner = new Planner([forgetStage(gone.map(note => ({note, isStrong: true})))], contextFor(loaded, {}));
			const {after} = await planner.plan({decide: takeTicked});
			const staying = loaded.notes.filter(note => !gone.includes(note));
			// A bold line with nothing left under it is read as an entry.
			const textsOf = notes => notes.flatMap(note => (note.body === '**Staging**\n' ? [] : note.text));
			expect(textsOf(after.notes)).toEqual(textsOf(staying));
		}),
		seeded(100),
	);
});
