// fixtures/formats/decisions-1 and decisions-2 hold the same six runs, as the first build of each version wrote them:
// three forgets, a prune, its undo, and a review. They must never be regenerated.
import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {factKeys, hashNote} from '../../source/kb/decision-keys.ts';
import {decisionsPath} from '../../source/kb/decisions.ts';
import {changeDecisions} from '../../source/store/bookkeeping.ts';
import {dreamNote, scratchFolder, writeFolder} from '../support/folders.ts';
import {noteOf} from '../support/notes.ts';
import {dream} from '../support/run-dream.ts';
import {runPass} from '../support/run-pass.ts';

const dayOfFixtures = '2026-12-29';

/** Each decision of the fixtures: its stage, one of its notes, and the proposal's trust without it and with it. */
const decisions = [
	['a declined merge', 'merge', 'tech-lint', 'safe', 'optional'],
	['a declined compaction', 'compact', 'tech-kiln', 'likely', 'optional'],
	['"both are true"', 'conflict', 'project-ecs', 'likely', undefined],
	['a dismissed pair', 'look', 'tech-backups', 'optional', undefined],
	['an undone prune', 'prune', 'feedback-banner', 'safe', 'likely'],
];

const forgottenFacts = [
	'The user edits in Helix with the Gruvbox theme.',
	'the user  edits in HELIX with the gruvbox theme!',
	'Dr. Ito wrote its key map, e.g. for Go',
	'Modal editing spares their wrists.',
	'Der Nutzer trinkt morgens keinen Kaffee mit Zucker.',
	'用户每天下午喝绿茶',
];

const readDecisions = kb => fs.readFileSync(`${kb}/${decisionsPath}`, 'utf8');
const undo = (kb, ...flags) => dream(['undo', ...flags, kb], {input: 'y\n'});

function copyFixture(version) {
	const kb = scratchFolder();
	fs.cpSync(`fixtures/formats/decisions-${version}`, kb, {recursive: true});
	return kb;
}

async function trustOf(kb, stage, name) {
	const {proposals} = await runPass(kb, {only: [stage], context: {today: dayOfFixtures}});
	return proposals.find(({notes}) => notes.includes(`memory/${name}.md`))?.trust;
}

async function isHeldInInbox(kb, fact) {
	const {proposals} = await runPass(writeFolder({'raw/inbox/new.md': `- ${fact}\n`}, kb), {only: ['inbox']});
	return proposals.some(({reason}) => reason.includes('had dream forget'));
}

describe.each([1, 2])('in version %i', version => {
	test.each(decisions)('%s holds', async (_name, stage, note, undecided, decided) => {
		const kb = copyFixture(version);
		expect(await trustOf(kb, stage, note)).toBe(decided);
		fs.rmSync(`${kb}/${decisionsPath}`);
		expect(await trustOf(kb, stage, note)).toBe(undecided);
	});

	test.each(forgottenFacts)('"%s" stays forgotten', async fact => {
		expect(await isHeldInInbox(copyFixture(version), fact)).toBe(true);
	});

	test('another fact is taken in', async () => {
		expect(await isHeldInInbox(copyFixture(version), 'The user edits in Zed with the Gruvbox theme.')).toBe(false);
	});

	test('undoing a run takes back its decisions and no others', async () => {
		const kb = copyFixture(version);
		await undo(kb, '--run', '6');
		await undo(kb, '--run', '2');
		expect(await trustOf(kb, 'merge', 'tech-lint')).toBe('safe');
		fs.rmSync(`${kb}/memory/user-kaffee.md`);
		expect(await isHeldInInbox(kb, 'Der Nutzer trinkt morgens keinen Kaffee mit Zucker.')).toBe(false);
		expect(await isHeldInInbox(kb, forgottenFacts[0])).toBe(true);
	});
});

describe('a file of version 1', () => {
	test('stays as it is while no decision changes', async () => {
		const kb = copyFixture(1);
		const stored = readDecisions(kb);
		expect((await dream(['--auto', '--offline', '--skip', 'prune', kb])).stdout).toContain('merged=0');
		expect(readDecisions(kb)).toBe(stored);
		expect(changeDecisions(kb, JSON.parse(stored).decisions)).toEqual([]);
	});

	test('becomes version 2 with the next decision, and all that it held still holds', async () => {
		const kb = writeFolder(dreamNote('user-bike', 'The user rides a folding Brompton.'), copyFixture(1));
		await dream(['forget', '--offline', 'folding Brompton', kb], {input: 'y\n'});
		expect(JSON.parse(readDecisions(kb)).version).toBe(2);
		for (const [, stage, note, , decided] of decisions) expect(await trustOf(kb, stage, note)).toBe(decided);
		for (const fact of [...forgottenFacts, 'The user rides a folding Brompton.'])
			expect(await isHeldInInbox(kb, fact)).toBe(true);
	});

	test('holds again when it is brought back from history', async () => {
		const kb = writeFolder(dreamNote('user-bike', 'The user rides a folding Brompton.'), copyFixture(1));
		await dream(['forget', '--offline', 'folding Brompton', kb], {input: 'y\n'});
		expect((await undo(kb, '--note', decisionsPath)).exitCode).toBe(0);
		expect(readDecisions(kb)).toBe(readDecisions('fixtures/formats/decisions-1'));
		for (const [, stage, note, , decided] of decisions) expect(await trustOf(kb, stage, note)).toBe(decided);
	});
});

test('a file of a later version is refused', async () => {
	const kb = writeFolder({[decisionsPath]: '{"version": 3}'}, copyFixture(2));
	await expect(runPass(kb)).rejects.toMatchObject({hint: expect.stringContaining('upgrade dream')});
});

test("a note's hash ignores its layout and its sentences with links, but no other word or symbol", () => {
	const hashOf = text => hashNote(noteOf(text));
	const hash = hashOf('The kiln fires at > 900 degrees. See [[glaze]].');
	expect(hashOf('the **kiln** fires\nat > 900 degrees!\n\nRelated: [clay](clay.md)')).toBe(hash);
	expect(hashOf('A kiln fires at > 900 degrees.')).not.toBe(hash);
	expect(hashOf('The kiln fires at < 900 degrees.')).not.toBe(hash);
});

test('facts that differ in a number or a label have no key in common', () => {
	expect(factKeys('Pin version 1.5 of it.')).not.toEqual(factKeys('Pin version 5.1 of it.'));
	expect(factKeys('**Ann:** avoids nuts.').filter(key => factKeys('**Bo:** avoids nuts.').includes(key))).toEqual([]);
});
