import {expect, it} from 'vitest';
import {documentOf} from '../../source/judge/make-question.ts';
import {loadKb} from '../../source/kb/load.ts';
import {runPass} from '../support/run-pass.ts';
import {applyTo, hermes, oneFile, unattended} from './support.ts';

const english = ['The user is a baker and works from home.', 'The shop is closed on Mondays and in August.'];
const proposalsFor = async (...entries) => (await runPass(oneFile(hermes(...entries)))).proposals;

it.each([
	['Trinkt keinen Kaffee.', 'Trinkt Kaffee.'],
	['Anna trinkt keinen Kaffee.', 'Anna trinkt Kaffee.'],
	['Der Nutzer trinkt keinen Kaffee.', 'Der Nutzer trinkt Kaffee.'],
	['No come carne.', 'Come carne.'],
	['La usuaria no come carne.', 'La usuaria come carne.'],
	['El usuario no come carne.', 'El usuario come carne.'],
	['Anna drinkt geen koffie.', 'Anna drinkt koffie.'],
	['Anna non mangia carne.', 'Anna mangia carne.'],
	['Anna ne mange pas de viande.', 'Anna mange de la viande.'],
])('a short denial is a conflict, whatever language its file has: %s', async (...pair) => {
	for (const others of [[], english])
		expect(await proposalsFor(...others, ...pair)).toMatchObject([
			{stage: 'conflict', reason: expect.stringContaining('denies')},
		]);
});

it.each([
	['Room 101 has a projector.', 'Room 102 has a projector.'],
	['Room 101 seats twelve people.', 'Room 102 seats twelve people.'],
	['Hive 3 is in the orchard.', 'Hive 4 is in the orchard.'],
])('two numbered things are two facts: %s', async (...pair) => {
	expect(await proposalsFor(...pair)).toEqual([]);
});

it.each([
	['Node 18 is required for builds.', 'Node 20 is required for builds.', 'different numbers'],
	['Room 101 seats 8 people.', 'Room 101 seats 12 people.', 'different numbers'],
	['The plan costs $20 a month.', 'The plan costs €20 a month.', 'differ in a symbol'],
])('a conflict says what differs: %s', async (a, b, reason) => {
	expect(await proposalsFor(a, b)).toMatchObject([{stage: 'conflict', reason: expect.stringContaining(reason)}]);
});

it('the same line under two headings is not worth a look', async () => {
	const line = '- The database is Postgres 16.\n';
	expect((await runPass(oneFile(`## Billing\n${line}\n## Search\n${line}`))).proposals).toEqual([]);
});

it('a model is shown the headings and lead-in of an entry', async () => {
	const text =
		'## Staging\nNever:\n- Restart the database by day.\n\n## Production\n- Restart the database by night.\n';
	const {notes} = loadKb(oneFile(text));
	expect(notes.map(documentOf)).toEqual([
		{'MEMORY.md:3': 'type: unknown\nunder: Staging › Never:\n\n- Restart the database by day.'},
		{'MEMORY.md:6': 'type: unknown\nunder: Production\n\n- Restart the database by night.'},
	]);
});

const conflictsIn = async (...entries) =>
	(await runPass(oneFile(entries.map(entry => `- ${entry}\n`).join('')))).proposals.filter(
		({stage}) => stage === 'conflict',
	);

it.each([
	[['The user prefers tabs over spaces.', 'The user prefers tabs instead of spaces.']],
	[['The user prefers pnpm over npm.', 'The user likes to use pnpm rather than npm.']],
	[['Tests run with `pytest -q` [Task 1]', 'Tests run with `pytest -q` [Task 2]']],
	[['User has a daughter named Mia.', 'User has a daughter named Zoe.']],
	[['Name: Anna Kowalski', 'Role: Designer', 'Name: Marek Novak', 'Role: Backend']],
	[['The alpha project is in Go.', 'The port is 8000.', 'The beta project is in Rust.', 'The port is 9000.']],
])('these are no conflict: %j', async entries => {
	expect(await conflictsIn(...entries)).toEqual([]);
});

it.each([
	[['The user prefers tabs over spaces.', 'The user prefers spaces instead of tabs.']],
	[['The port is 8000. [Task 1]', 'The port is 9000. [Task 2]']],
	[['The user likes jazz.', 'The port is 8000.', 'The user likes chess.', 'The port is 9000.']],
])('these are one conflict: %j', async entries => {
	expect(await conflictsIn(...entries)).toHaveLength(1);
});

it('the copies of a disputed entry go, so that its conflict is asked once', async () => {
	const [berlin, lisbon] = ['User lives in Berlin.', 'User lives in Lisbon.'];
	const text = hermes(berlin, berlin, lisbon, berlin);
	expect((await runPass(oneFile(text))).proposals.map(({stage}) => stage)).toEqual(['merge', 'conflict']);
	expect(await applyTo(oneFile(text), unattended)).toBe(hermes(berlin, lisbon));
});

it.each([
	[['Frontend', 'The port is 3000.', 'Backend', 'Written in Go.', 'The port is 8080.'], 0],
	[['Lake House', 'The rent is 900 a month.', 'Town Flat', 'The rent is 1400 a month.'], 0],
	[['Backend', 'The port is 3000.', 'Backend', 'The port is 8080.'], 1],
	[['Backend', 'The port is 3000.', 'The port is 8080.'], 1],
	[['Prefers tabs', 'The port is 3000.', 'Likes jazz', 'The port is 8080.'], 1],
])('values under two bare names are no conflict: %s', async (lines, count) => {
	const {proposals} = await runPass(oneFile(lines.map(line => `- ${line}\n`).join('')));
	expect(proposals.filter(({stage}) => stage === 'conflict')).toHaveLength(count);
});

it('one contradiction does not hide the next, where a list was written twice', async () => {
	const lists = [
		['The kiln runs on Python 3.11.', 'Standup is at 9:30.', 'Always add type hints.'],
		['The kiln runs on Python 3.12.', 'Standup is at 10:00.', 'Never add type hints.'],
	];
	const {proposals} = await runPass(oneFile(lists.flatMap(list => list.map(line => `- ${line}\n`)).join('')));
	expect(proposals.filter(({stage}) => stage === 'conflict')).toHaveLength(3);
});
