import {expect, test} from 'vitest';
import {dreamNote} from '../../support/folders.ts';
import {bodyOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const compact = (body, options) => runPass(dreamNote('tech-x', body), {only: ['compact'], ...options});

test.each([
	['The jobs retry twice.\n\nThe logs rotate.\n\nthe jobs retry twice.', 'The jobs retry twice.\n\nThe logs rotate.'],
	['- Jobs retry twice\n- Logs rotate\n- Jobs retry twice', '- Jobs retry twice\n- Logs rotate'],
	['Jobs retry twice. Jobs retry twice. Logs rotate.', 'Jobs retry twice. Logs rotate.'],
	['It is worth noting that the cache is warm. Hope this helps!', 'The cache is warm.'],
	['Basically, npm is slow.', 'npm is slow.'],
])('%j becomes %j', async (before, expected) => {
	const {after, plan} = await compact(before);
	expect(bodyOf(after['memory/tech-x.md'])).toBe(expected);
	expect(plan.after.notes[0].mtime).toBe(plan.before.notes[0].mtime);
});

test.each([
	['under two headings', '## Staging\n\nJobs retry twice.\n\n## Production\n\nJobs retry twice.'],
	['after two subjects', 'Billing is old. Jobs retry twice.\n\nSearch is new. Jobs retry twice.'],
	['in two lists', 'Billing is old.\n\n- Jobs retry twice\n\nSearch is new.\n\n- Jobs retry twice'],
	['in a procedure', '1. Restart the server\n2. Edit the config\n3. Restart the server'],
	['in a locked section', '# Spec (locked)\n\nJobs retry twice.\n\nJobs retry twice. Hope this helps!'],
	[
		'after a change of mind',
		'The search flag is enabled.\n\nUpdate: the search flag is disabled.\n\nThe search flag is enabled.',
	],
	['in a log', '- Deploy failed.\n- Rolled back.\n- Deploy failed.'],
	['with another number', 'Jobs retry 2 times.\n\nJobs retry 3 times.'],
	['with the roles swapped', 'Billing calls search.\n\nSearch calls billing.'],
])('the same words %s are left alone', async (_name, body) => {
	expect((await compact(body)).proposals).toEqual([]);
});

test.each([
	['a block that repeats the one before it', 'safe', 'The jobs retry twice.\n\nThe jobs retry twice.'],
	['an opening of filler', 'safe', 'Basically, the jobs retry twice.'],
	['a repeat further down', 'likely', 'The jobs retry twice.\n\nThe logs rotate.\n\nThe jobs retry twice.'],
	['a sentence said twice', 'likely', 'The jobs retry twice. The jobs retry twice.'],
	['a sentence of filler', 'likely', 'The jobs retry twice. Hope this helps!'],
])('dropping %s is %s', async (_name, trust, body) => {
	expect((await compact(body)).proposals).toMatchObject([{trust}]);
});

test('it is optional in claude, and not offered in plain', async () => {
	const trustIn = async layout => (await compact('A fact. Hope this helps!', {layout})).proposals[0]?.trust;
	expect([await trustIn('claude'), await trustIn('plain')]).toEqual(['optional', undefined]);
});

test.each(['Keep in mind that rule when you dock.', 'It is important to note that down in the logbook.'])(
	'"%s" has no filler',
	async body => {
		expect((await compact(body)).proposals).toEqual([]);
	},
);
