import {expect, test} from 'vitest';
import {takeSafe} from '../../../source/pass/answers.ts';
import {claudeNote, daysAgo, dreamNote, today} from '../../support/folders.ts';
import {bodyOf, fieldsOf, githubToken} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const known = dreamNote('tech-migrations', 'Migrations live in `db/migrations` and only go forward.', {
	tags: '[database]',
});
const ingest = (text, files = known, options = {}) =>
	runPass({...files, 'raw/inbox/a.md': text}, {only: ['inbox'], ...options});
const newNotes = (after, files = known) => Object.entries(after).filter(([path]) => !(path in files));

test('a new fact becomes a named, described and tagged note, verbatim, and the inbox file goes', async () => {
	const [[path, text], ...others] = newNotes(
		(await ingest('# Inbox\n\n- The database is backed up to `s3://vault` nightly.\n')).after,
	);
	expect([path, others]).toEqual(['memory/reference-database-backed-up-nightly.md', []]);
	expect(bodyOf(text)).toBe('The database is backed up to `s3://vault` nightly.');
	expect(fieldsOf(text)).toMatchObject({
		name: 'reference-database-backed-up-nightly',
		type: 'reference',
		tags: ['database'],
		created: today,
		updated: today,
		description: 'The database is backed up to `s3://vault` nightly',
	});
});

test('a known item only refreshes its note, and one captured twice is kept once', async () => {
	const {after} = await ingest('migrations live in `db/migrations` and only go forward');
	const [[path, text]] = Object.entries(known);
	expect(after).toEqual({[path]: text.replace(/updated: .*/, `updated: ${today}`)});
	expect(newNotes((await ingest('- Fonts are self-hosted.\n- Fonts are self-hosted.\n')).after)).toHaveLength(1);
});

test('an item about a note joins it', async () => {
	const {after} = await ingest('- Migrations in `db/migrations` have timestamps.\n');
	expect(newNotes(after)).toEqual([]);
	expect(bodyOf(after['memory/tech-migrations.md'])).toMatch(
		/forward\.\n\nMigrations in `db\/migrations` have timestamps\.$/,
	);
});

test('a fact that is known only to an expired note survives the pass', async () => {
	const {after} = await ingest(
		'Slides need captions.',
		dreamNote('feedback-slides', 'Slides need captions.', {updated: daysAgo(300)}),
		{only: undefined, decide: takeSafe},
	);
	expect(Object.values(after).map(bodyOf)).toContainEqual(expect.stringMatching(/^Slides need captions\./));
});

test('an item that contradicts a note becomes a note and a conflict', async () => {
	const {proposals} = await ingest(
		'We deploy the API to Vercel.',
		dreamNote('tech-host', 'We deploy the API to ECS.'),
		{only: ['inbox', 'conflict']},
	);
	expect(proposals.map(({stage}) => stage)).toEqual(['inbox', 'conflict']);
});

test.each(['ok thanks', 'Currently waiting for the build', 'Fixed the flaky login test'])(
	'"%s" waits for a person, and holds up no other item',
	async item => {
		const {after, proposals} = await ingest(`- ${item}\n- Testing needs Docker\n`, known, {decide: takeSafe});
		expect(after['raw/inbox/a.md']).toBe(`- ${item}\n`);
		expect(bodyOf(after['memory/reference-testing-needs-docker.md'])).toBe('Testing needs Docker');
		expect(proposals.map(({trust}) => trust)).toEqual(['safe', 'optional']);
	},
);

test.each([
	['looks like a heading', '# The vault key rotates every quarter', 'The vault key rotates every quarter'],
	['is underlined by a separator', 'Fonts are self-hosted.\n---\nIcons are inlined.', 'Fonts are self-hosted.'],
	['is under a long heading', 'Old setup (no longer true)\n------\n\n- The NAS is upstairs.', 'true)\n\nThe NAS'],
	['differs from a note in one word', 'Migrations live in `db/migrations` and always go forward.', 'always go forward'],
	['is a second list under a lead-in', 'Never do this:\n\n1. Push to main.\n\n- Skip hooks.', 'main.\n\n- Skip hooks.'],
	[
		'is an exception in a bullet of its own',
		'- Deploy on any day.\n- Except on Fridays.',
		'day.\n- Except on Fridays.',
	],
])('an item that %s is kept', async (_name, text, kept) => {
	const {after} = await ingest(text, known, {decide: takeSafe});
	expect(after['raw/inbox/a.md']).toBeUndefined();
	expect(Object.values(after).map(bodyOf)).toContainEqual(expect.stringContaining(kept));
});

test('an item is dated as it was captured, and its date and time of day are no part of the note', async () => {
	const [[, text]] = newNotes((await ingest(`## ${daysAgo(20)}\n\n- [09:30] Fonts are self-hosted.\n`)).after);
	expect(bodyOf(text)).toBe('Fonts are self-hosted.');
	expect(fieldsOf(text)).toMatchObject({created: daysAgo(20), updated: daysAgo(20)});
});

test('an item keeps its heading, its code and its Why', async () => {
	const text = '## Staging\n\nReset the cache with:\n\n```\nmake flush\n```\n\n**Why:** keys go stale.';
	expect(newNotes((await ingest(text)).after).map(([, note]) => bodyOf(note))).toEqual([text]);
});

test('a file with frontmatter is one note, and keeps its fields', async () => {
	const [[path, text]] = newNotes(
		(await ingest('---\ntype: user\nauthority: user\n---\nReplies come first.\n\nDetails follow.\n')).after,
	);
	expect(path).toBe('memory/user-replies-come-first.md');
	expect(fieldsOf(text)).toMatchObject({authority: 'user', description: 'Replies come first'});
});

test('in the claude layout a new note imitates its neighbours', async () => {
	const files = claudeNote('project_roadmap', 'Ship in May.');
	const {after} = await runPass({...files, '.dream/inbox/x.txt': 'The user prefers tea.'}, {only: ['inbox']});
	expect(newNotes(after, files)).toEqual([
		['user_prefers_tea.md', expect.stringContaining('metadata:\n  type: user\n')],
	]);
});

test('no secret reaches a file name or description, and any script gets a name of its own', async () => {
	const notes = newNotes((await ingest(`- Token ${githubToken} opens CI\n- 我喜欢健身\n- 我喜欢普洱茶\n`)).after);
	expect(new Set(notes.map(([path]) => path)).size).toBe(3);
	expect(
		notes
			.map(([path, text]) => path + JSON.stringify(fieldsOf(text)))
			.join()
			.toLowerCase(),
	).not.toContain(githubToken.slice(4, 14).toLowerCase());
});

test('source documents are kept and recorded, and a file that is not prose stays', async () => {
	const files = {...known, 'raw/spec.pdf': 'x', 'raw/inbox/data.json': '{}', 'state.json': '{\n\t"mine": 1\n}\n'};
	const {after, findings} = await runPass(files, {only: ['inbox']});
	expect(JSON.parse(after['state.json'])).toEqual({mine: 1, processed: ['raw/spec.pdf']});
	expect(after['raw/inbox/data.json']).toBe('{}');
	expect(findings).toMatchObject([{notes: ['raw/inbox/data.json']}]);
});

test('a relative link follows its item out of the inbox', async () => {
	const files = {...known, 'raw/plan.png': 'x'};
	const {after} = await ingest('- The [floor plan](../plan.png) shows the fire exits.\n', files);
	expect(Object.values(after).map(bodyOf)).toContain('The [floor plan](../raw/plan.png) shows the fire exits.');
});

test('a file that repeats a note, fields and all, is already known', async () => {
	const {after} = await ingest(known['memory/tech-migrations.md']);
	expect(Object.keys(after)).toEqual(['memory/tech-migrations.md']);
});

test("a file with git's conflict markers stays, and is reported", async () => {
	const text = '<<<<<<< HEAD\n- We close at five.\n=======\n- We close at six.\n>>>>>>> other\n';
	const {after, findings} = await ingest(text);
	expect(after).toEqual({...known, 'raw/inbox/a.md': text});
	expect(findings).toContainEqual(expect.objectContaining({message: expect.stringContaining('conflict markers')}));
});

test.each([
	'- Things to avoid:\n- Pour glaze down the sink.\n- Store solvent beside the kiln.',
	'Things that we must never do\n- Pour glaze down the sink.\n- Store solvent beside the kiln.',
	'These are all false:\n\nDry pots are waterproof.\n\nLead glaze is food safe.',
	'**Rejected ideas**\n\nThe garage is rented out.\n\nThe shed is painted green.',
	'The following are myths.\n\nDry pots are waterproof.\n\nLead glaze is food safe.',
	'<details><summary>Rejected</summary>\n\nThe garage is rented out.\n\n</details>',
	'> [!warning] Outdated\n\n- The router is a Fritzbox.',
	'- Refunds are automatic.\n- Only for orders under 50 EUR.',
	'- Backups run nightly.\n- Not on Sundays, though.',
	'Q: Can members use the roller alone?\n\nA: No, a tutor has to be present.',
	'The VPN is WireGuard.\n\nCorrection: OpenVPN.',
	'Merges need two reviews.\n\nHotfixes are exempt.',
	'Печь принадлежит Марте.\n\nЕго нельзя топить при ветре.',
])('%j is one item', async text => {
	const notes = newNotes((await ingest(`${text}\n`, known, {decide: takeSafe})).after);
	expect(notes.map(([, note]) => bodyOf(note))).toEqual([text]);
});

test("a file's name is kept where it says what its items are about", async () => {
	const files = {
		...dreamNote('project-ben', '# Ben\n\nAllergic to peanuts.'),
		'raw/inbox/anna.md': '- Allergic to peanuts.\n',
	};
	const {after} = await runPass(files, {only: ['inbox']});
	expect(Object.values(after).map(text => fieldsOf(text).description)).toEqual(['ben', 'Anna: Allergic to peanuts']);
});

test('an item does not join a note under a line that would disown it', async () => {
	const files = dreamNote('tech-migrations', 'Migrations live in `db/migrations`.\n\n**Rejected**\n\nRolling back.');
	expect(
		newNotes((await ingest('- Migrations in `db/migrations` have timestamps.\n', files)).after, files),
	).toHaveLength(1);
});
