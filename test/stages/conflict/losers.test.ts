import {expect, test} from 'vitest';
import {claudeNote, daysAgo, dreamNote, today} from '../../support/folders.ts';
import {bodyOf, fieldsOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const old = {updated: daysAgo(40)};
const winner = claudeNote('flour', 'We buy the flour from Shipton.', {updated: daysAgo(1)});

/** Takes each proposed winner, and checks that nothing is withheld or raised again. */
async function settle(files, only = ['conflict']) {
	const answer = ({stage}) => (stage === 'conflict' ? 'a' : undefined);
	const {after, findings} = await runPass(files, {only, answer});
	expect(findings.filter(({rule}) => rule === 'withheld')).toEqual([]);
	expect((await runPass(after, {only: ['conflict']})).proposals).toEqual([]);
	return after;
}

const outdated = `(outdated ${today}, see [[flour]])`;

test.each([
	[
		'**Mind this. We buy the flour from Dove.** Eggs are local.',
		'**Mind this. We buy the flour from Shipton.** Eggs are local.',
	],
	['Eggs are local. We buy the **flour** from *Dove*.', 'Eggs are local. We buy the **flour** from *Shipton*.'],
	['> Eggs are local.\n> We buy the flour from Dove.', '> Eggs are local.\n> We buy the flour from Shipton.'],
	[
		'We buy the flour from Dove, because it is cheap. Eggs are local.',
		`~~We buy the flour from Dove, because it is cheap.~~ ${outdated} Eggs are local.`,
	],
	[
		'We never buy the flour from Shipton. Eggs are local.',
		`~~We never buy the flour from Shipton.~~ ${outdated} Eggs are local.`,
	],
])('%j becomes %j', async (body, expected) => {
	const after = await settle({...winner, ...claudeNote('pantry', body, old)});
	expect(bodyOf(after['pantry.md'])).toBe(expected);
});

test('a losing row changes in one cell', async () => {
	const table = rows => `| Oven | Heat |\n|---|---|\n${rows}`;
	const after = await settle({
		...claudeNote('ovens', table('| Deck oven | 240 °C |\n| Proofer | warm |'), old),
		...claudeNote('deck-oven', table('| Deck oven | 260 °C |'), {updated: daysAgo(1)}),
	});
	expect(bodyOf(after['ovens.md'])).toBe(table('| Deck oven | 260 °C |\n| Proofer | warm |'));
});

test('the new value goes into the description, the title and the index line too', async () => {
	const after = await settle({
		...winner,
		...claudeNote('pantry', '# Dove flour\n\nWe buy the flour from Dove.\n\nEggs are local.', {
			description: 'Flour comes from Dove',
			...old,
		}),
		'MEMORY.md': '- [Dove flour](pantry.md) — bought from Dove\n',
	});
	expect(after['pantry.md']).toMatch(/description: Flour comes from Shipton\n[\s\S]*# Shipton flour\n/);
	expect(after['MEMORY.md']).toBe('- [Shipton flour](pantry.md) — bought from Shipton\n');
});

test.each([
	[
		'Flour comes from Dove',
		'Eggs are local',
		'- [Pantry](pantry.md) — Dove flour',
		'- [Pantry](pantry.md) — Eggs are local',
	],
	[
		'Flour from Dove; salt from Maldon',
		'salt from Maldon',
		'- [Pantry](pantry.md): stock',
		'- [Pantry](pantry.md): stock',
	],
	[
		'Where we buy flour',
		'Where we buy flour',
		'- [Dove flour](pantry.md)',
		'- [Dove flour](pantry.md) — Partly outdated',
	],
	[
		'Stock',
		'Stock',
		'| A | B | C |\n|-|-|-|\n| [Pantry](pantry.md) | Dove | x |',
		'| A | B | C |\n|-|-|-|\n| [Pantry](pantry.md) | Eggs are local | x |',
	],
])(
	'beside a retired passage, the description %j becomes %j, and the index follows',
	async (description, corrected, line, correctedLine) => {
		const after = await settle({
			...winner,
			...claudeNote('pantry', 'We buy the flour from Dove, because it is cheap.\n\nEggs are local.', {
				description,
				...old,
			}),
			'MEMORY.md': `${line}\n`,
		});
		expect([fieldsOf(after['pantry.md']).description, after['MEMORY.md']]).toEqual([corrected, `${correctedLine}\n`]);
	},
);

test('several answers may edit one index, and one note', async () => {
	const after = await settle({
		...winner,
		...claudeNote('pantry', 'We buy the flour from Dove. The yeast is kept at 4 °C.\n\nEggs are local.', {
			description: 'Dove flour; yeast at 4 °C',
			...old,
		}),
		...claudeNote('yeast', 'The yeast is kept at 2 °C.', {updated: daysAgo(1)}),
		...claudeNote('rota', 'The early shift starts at 04:00.\n\nAprons hang by the door.', old),
		...claudeNote('shift', 'The early shift starts at 05:00.', {updated: daysAgo(1)}),
		'MEMORY.md': '- [Pantry](pantry.md) — Dove flour; yeast at 4 °C\n- [Rota](rota.md) — early shift at 04:00\n',
	});
	expect(`${after['MEMORY.md']}${after['pantry.md']}${after['rota.md']}`).not.toMatch(/Dove|4 °C|04:00/);
	expect(after['pantry.md']).toContain('Eggs are local.');
});

test('in the dream layout a loser stays while it holds the last copy of a literal', async () => {
	const files = rest => ({
		...dreamNote('project-pantry', `We buy the flour from Dove.\n\n${rest}`, old),
		...dreamNote('project-flour', 'We buy the flour from Shipton.'),
		...dreamNote('project-salt', 'Salt comes from Maldon.'),
	});
	expect((await settle(files('Ask about Maldon too.')))['memory/project-pantry.md']).toBeUndefined();
	expect((await settle(files('Our account is 55-1042.')))['memory/project-pantry.md']).toContain('55-1042');
});

const starter = 'Feed the starter from `jar-2`.\n\nIt needs warmth.';

test.each([
	['beside a link', 'Use dried yeast. Supersedes [[starter]].', {}],
	['in a field', 'Use dried yeast.', {supersedes: 'starter'}],
])('a note that is replaced %s keeps its words, marked as history', async (_name, body, fields) => {
	const after = await settle({
		...claudeNote('starter', starter, {description: 'Bread rises on a starter', ...old}),
		...claudeNote('yeast', body, fields),
		'MEMORY.md': '- [Starter](starter.md) — feed it daily\n',
	});
	expect(bodyOf(after['starter.md'])).toBe(`Superseded on ${today} by [[yeast]].\n\n${starter}`);
	expect(fieldsOf(after['starter.md'])).toMatchObject({
		status: 'superseded',
		description: 'Superseded: Bread rises on a starter',
	});
	expect(after['MEMORY.md']).toBe('- [Starter](starter.md) — Superseded: feed it daily\n');
});

test('a superseded note is not then pruned without a word', async () => {
	const files = {
		...dreamNote('project-starter', starter, old),
		...dreamNote('project-yeast', 'Use dried yeast. Supersedes [[project-starter]].'),
	};
	expect((await settle(files, ['conflict', 'prune']))['memory/project-starter.md']).toContain('`jar-2`');
});

test('a note with no frontmatter is superseded by its first line alone', async () => {
	const after = await settle({'starter.md': `${starter}\n`, 'yeast.md': 'Use dried yeast. Replaces [[starter]].\n'});
	expect(after['starter.md']).toBe(`Superseded on ${today} by [[yeast]].\n\n${starter}\n`);
});

test('a note that is replaced in part loses no sentence', async () => {
	const after = await settle({
		...claudeNote('starter', starter, old),
		...claudeNote('yeast', 'Use dried yeast. Supersedes [[starter]] for white loaves.'),
	});
	expect(bodyOf(after['starter.md'])).toBe(`Partly outdated. Updated in [[yeast]].\n\n${starter}`);
	expect(fieldsOf(after['starter.md']).status).toBeUndefined();
});

test('what relied on something given up is retired, and not the note around it', async () => {
	const after = await settle({
		...claudeNote('old', 'The installer is built on Jenkins.\n\nIt needs root.', old),
		...claudeNote('new', 'We migrated off Jenkins in May.', {updated: daysAgo(1)}),
	});
	expect(bodyOf(after['old.md'])).toBe(
		`~~The installer is built on Jenkins.~~ (outdated ${today}, see [[new]])\n\nIt needs root.`,
	);
});

test('an answer settles one question, and is not used again on what is left of its notes', async () => {
	const files = {
		...claudeNote('a', 'Product search runs on Solr.', old),
		...claudeNote('b', 'We no longer use Solr. Product search moved to Typesense.', {updated: daysAgo(1)}),
	};
	const {after} = await runPass(files, {only: ['conflict'], answer: () => 'b'});
	expect(bodyOf(after['a.md'])).toBe('Product search runs on Solr.');
});

test('a description changes a value that it writes with no space', async () => {
	const after = await settle({
		...claudeNote('a', 'The upload limit is 10 MB. Only PDF is taken.', {
			...old,
			description: 'Capped at 10MB; PDF only',
		}),
		...claudeNote('b', 'The upload limit is 25 MB.', {updated: daysAgo(1)}),
	});
	expect(fieldsOf(after['a.md']).description).toBe('Capped at 25MB; PDF only');
});
