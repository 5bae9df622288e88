import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {takeSafe, takeTicked} from '../../source/pass/answers.ts';
import {changesBetween, decidedIn} from '../../source/pass/plan.ts';
import {choicesOf} from '../../source/pass/proposal.ts';
import {applyPlan} from '../../source/store/apply.ts';
import {applyUndo, planUndo} from '../../source/store/undo.ts';
import {readFolder, today, writeFolder} from '../support/folders.ts';
import {plannerFor} from '../support/run-pass.ts';
import {messyKb, seeded} from './messy-kb.ts';

const notify = () => undefined;
const mtimesOf = (root, names) => names.map(name => Math.round(fs.statSync(path.join(root, name)).mtimeMs));
const unattended = (root, layout) => plannerFor(root, {layout, context: {isUnattended: true}}).plan({decide: takeSafe});

test('a second run changes nothing, and undo restores every byte and mtime', async () => {
	await fc.assert(
		fc.asyncProperty(messyKb, async ({layout, files}) => {
			const root = writeFolder(files);
			const [before, mtimes] = [readFolder(root, 'latin1'), mtimesOf(root, Object.keys(files))];
			const {runId} = await applyPlan(await unattended(root, layout), {command: 'auto', today, notify});

			const second = await unattended(root, layout);
			expect(changesBetween(second.before, second.after)).toEqual([]);
			if (runId) await applyUndo(root, planUndo(root, {}), notify);
			expect(readFolder(root, 'latin1')).toEqual(before);
			expect(mtimesOf(root, Object.keys(files))).toEqual(mtimes);
		}),
		seeded(60),
	);
});

const brokenLinksIn = draft =>
	[...draft.notes, ...draft.indexes]
		.filter(note => !note.fields.pinned)
		.flatMap(note =>
			note.links
				.filter(link => !note.isLockedAt(link.from) && draft.resolver.resolve(link, note.path) === 'broken')
				.map(({target}) => target),
		);

test('any subset of proposals passes the loss check, breaks no link and leaves protected text as it was', async () => {
	await fc.assert(
		fc.asyncProperty(messyKb, fc.array(fc.nat(5), {minLength: 20, maxLength: 20}), async ({layout, files}, picks) => {
			const planner = plannerFor(writeFolder(files), {layout});
			const offered = decidedIn(await planner.plan({decide: takeTicked}));
			const answers = new Map(
				offered.map(({proposal}, place) => {
					const choices = choicesOf(proposal);
					return [proposal.id, choices[picks[place % 20] % (choices.length + 1)]?.kind ?? 'skip'];
				}),
			);
			const {before, after} = await planner.plan({decide: takeTicked, answers});

			const deadInInbox = before.inbox.flatMap(({links}) =>
				links.filter(link => !before.resolver.noteAt(link, 'memory/new.md')),
			);
			const alreadyBroken = [...brokenLinksIn(before), ...deadInInbox.map(({target}) => target)];
			expect(brokenLinksIn(after).filter(target => !alreadyBroken.includes(target))).toEqual([]);
			for (const note of before.notes) {
				const kept = after.byOrigin(note.origin);
				if (note.fields.pinned) expect(kept?.path).toBe(note.path);
				for (const {from, to} of note.locked) expect(kept?.text).toContain(note.text.slice(from, to).trimEnd());
			}
		}),
		seeded(120),
	);
});

test('what is safe keeps every sentence, authority, recall and applies_to, and is never withheld', async () => {
	await fc.assert(
		fc.asyncProperty(messyKb, async ({layout, files}) => {
			const planner = plannerFor(writeFolder(files), {
				layout,
				only: ['inbox', 'merge', 'split', 'frontmatter', 'compact', 'relink', 'index'],
			});
			const {before, after, findings} = await planner.plan({decide: takeSafe});
			expect(findings.filter(({rule}) => rule === 'withheld')).toEqual([]);
			for (const note of before.notes) {
				const {fields, text} = after.survivorOf(note.origin);
				expect(fields.authority).toBe(note.fields.authority);
				if (note.fields.recall) expect(fields.recall).toBe('always');
				if (note.text.includes('applies_to')) expect(text).toContain('applies_to: [src]');
			}
			const [textBefore, textAfter] = [before, after].map(draft =>
				[...draft.notes, ...draft.inbox].map(note => note.body).join(),
			);
			const words = [
				'ECS',
				'Vercel',
				'pnpm',
				'offsite',
				'`tar`',
				'serif',
				'retry 3',
				'Never commit',
				'测试',
				'Köln',
				'if [[ -f .env ]]; then cat tech-alpha.md',
			];
			expect(words.filter(word => textBefore.includes(word) && !textAfter.includes(word))).toEqual([]);
		}),
		seeded(120),
	);
});
