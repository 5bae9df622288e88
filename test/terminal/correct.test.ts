import {expect, test} from 'vitest';
import {jenkinsKb} from '../support/corrections.ts';
import {claudeNote, daysAgo, readFolder, writeFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {inTerminal, keys} from '../support/terminal.ts';

const {enter, esc} = keys;

test('at 80 by 24, a fact in three places takes one sentence and two keys', async () => {
	const kb = writeFolder(jenkinsKb);
	const session = inTerminal(['correct', 'Releases are cut on Buildkite.', kb]);
	await session.see('3 ticked');
	await session.press(enter, 'Apply? [Y/n]');
	session.press('y');
	expect(await session.exit()).toBe(0);
	expect(Object.values(readFolder(kb)).join()).not.toContain('Jenkins');
});

test('a passage is edited in place', async () => {
	const kb = writeFolder(jenkinsKb);
	const session = inTerminal(['correct', 'Lunch starts later now.', kb]);
	await session.see('0 ticked');
	await session.press('/lunch.md noon.\r', '1 of 1');
	await session.press('e', 'Edit lunch.md');
	await session.press(`\x17one.${enter}`, '1 ticked');
	await session.press(enter, 'one is added');
	await session.press('a', 'one is not added');
	session.press('y');
	expect(await session.exit()).toBe(0);
	expect(readFolder(kb)).toEqual({...jenkinsKb, 'lunch.md': jenkinsKb['lunch.md'].replace('at noon.', 'at one.')});
});

const withFinding = {...jenkinsKb, ...claudeNote('lunch', 'The canteen closes next week.', {updated: daysAgo(60)})};
const rulesIn = async kb => JSON.parse((await dream(['check', '--json', kb])).stdout).findings.map(({rule}) => rule);

test('the review corrects a fact on a key, and opens again', async () => {
	const kb = writeFolder(withFinding);
	const session = inTerminal(['--offline', kb]);
	await session.see('correct a fact');
	await session.press('c', 'What is true?');
	await session.press(`Releases are cut on Buildkite.${enter}`, '3 ticked');
	await session.press(enter, 'Apply? [Y/n]');
	await session.press('y', 'start the review');
	session.press('q');
	await session.exit();
	expect(Object.values(readFolder(kb)).join()).not.toContain('Jenkins');
});

test('a finding is dismissed, for check too', async () => {
	const kb = writeFolder(withFinding);
	expect(await rulesIn(kb)).toContain('relative-date');
	const session = inTerminal(['--offline', kb]);
	await session.see('all findings');
	await session.press('f', 'dismiss');
	await session.press('d', 'dismissed');
	await session.press(esc, 'start the review');
	await session.press('r', 'Dismissed 1 finding');
	session.press('y');
	expect(await session.exit()).toBe(0);
	expect(await rulesIn(kb)).not.toContain('relative-date');
});

test("a finding's passage is retired, or its note opened", async () => {
	const kb = writeFolder(withFinding);
	const script = `fs.writeFileSync(process.argv[1], String(fs.readFileSync(process.argv[1])).replace('canteen', 'cafe'))`;
	const session = inTerminal(['--offline', kb], {env: {EDITOR: `${process.execPath} -e "${script}"`}});
	await session.see('all findings');
	await session.press('f', 'dismiss');
	await session.press('e', 'start the review');
	await session.press('f', 'dismiss');
	await session.press('c', '0 ticked');
	await session.press('r', '1 ticked');
	await session.press(enter, 'Apply? [Y/n]');
	session.press('y');
	expect(await session.exit()).toBe(0);
	expect(readFolder(kb)['lunch.md']).toContain('~~The cafe closes next week.~~');
});
