import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {dreamNote, readFolder, writeFolder} from '../support/folders.ts';
import {reviewKb} from '../support/review-kb.ts';
import {dream} from '../support/run-dream.ts';
import {inTerminal, keys} from '../support/terminal.ts';

const {enter, esc} = keys;

const deployNotes = {
	'DREAM.md': '',
	...dreamNote('project-deploy-steps', 'Deploy steps: deploy by hand.'),
	...dreamNote('project-hosting', 'Each deploy goes to Vercel, after the whole suite has passed on the main branch.'),
	...dreamNote('project-rules', 'Never deploy on a Friday afternoon, or on the day before a public holiday.', {
		pinned: true,
	}),
};

async function openForget() {
	const root = writeFolder(deployNotes);
	const session = inTerminal(['forget', 'deploy', root, '--offline']);
	const screen = await session.see('[note:project-deploy-steps.md] — "Deploy steps" [Y/n]');
	return {...session, first: screen, left: () => fs.readdirSync(path.join(root, 'memory'))};
}

test('forget shows each match with its note, and Enter takes its default', async () => {
	const forget = await openForget();
	expect(forget.first).toContain('- Deploy steps: deploy by hand.');
	forget.press(enter.repeat(3));
	expect(await forget.exit()).toBe(0);
	expect(forget.left()).toEqual(['project-rules.md']);
	expect(forget.scrollback()).toMatch(/\[note:project-rules\.md\] — "Rules" \[y\/N\] n[\s\S]*Forgot 2 notes\./);
});

test('in forget, "y" and Enter answer one match, not two', async () => {
	const forget = await openForget();
	forget.press(`y${enter}nn`);
	expect(await forget.exit()).toBe(0);
	expect(forget.left()).toEqual(['project-hosting.md', 'project-rules.md']);
});

test('in forget, Esc takes an answer back, and q deletes nothing', async () => {
	const forget = await openForget();
	await forget.press('yy', '3 of 3');
	await forget.press(esc, '2 of 3');
	forget.press('q');
	expect(await forget.exit()).toBe(0);
	expect(forget.left()).toHaveLength(3);
	expect(forget.scrollback()).toContain('Cancelled. No changes made.');
});

test('undo previews each file, and restores them on y only', async () => {
	const root = writeFolder(reviewKb);
	await dream([root, '--offline'], {input: 'A\ny\n'});
	const applied = readFolder(root);

	const declined = inTerminal(['undo', root]);
	await declined.see('Undo? [Y/n]');
	declined.press('n');
	expect(await declined.exit()).toBe(0);
	expect(readFolder(root)).toEqual(applied);

	const undo = inTerminal(['undo', root]);
	await undo.see('Undo? [Y/n]');
	await undo.press(`/project-deploy${enter}`, /bring back[\s\S]*\+ We deploy the web client to ECS/);
	undo.press('y');
	expect(await undo.exit()).toBe(0);
	expect(readFolder(root)).toEqual(reviewKb);
});

test('with no path, the picker offers the known folders, or takes a typed one', async () => {
	const [known, other] = [writeFolder(reviewKb), writeFolder(reviewKb)];
	const env = {XDG_CONFIG_HOME: writeFolder({'dream/config.yaml': `global: ${known}\n`})};
	for (const [answer, chosen] of [
		[enter, known],
		[`t${other}x\x7f${enter}`, other],
	]) {
		const session = inTerminal(['--offline'], {env, columns: 160});
		expect(await session.see('Which memory?')).toContain(`❯ ${known}`);
		expect(await session.press(answer, 'start the review')).toContain(`─ ${chosen} ─`);
		session.press('q');
		expect(await session.exit()).toBe(0);
	}
});
