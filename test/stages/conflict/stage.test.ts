import {expect, test} from 'vitest';
import {createComparer} from '../../../source/compare/comparison.ts';
import {claudeNote, daysAgo, dreamNote, today} from '../../support/folders.ts';
import {bodyOf, fieldsOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const rivals = (olderFields = {}, newerFields = {}) => ({
	...dreamNote('project-ecs', 'We deploy the API to ECS.', {updated: daysAgo(60), ...olderFields}),
	...dreamNote('tech-vercel', 'We deploy the API to Vercel.', newerFields),
});
const resolve = (files, key) => runPass(files, {only: ['conflict'], answer: () => key});

test('both sentences are shown with file and line, the newer first', async () => {
	const [{evidence, reason, trust}] = (await resolve(rivals())).proposals;
	expect(evidence).toEqual([
		{note: 'memory/tech-vercel.md', line: 10, text: 'We deploy the API to Vercel.'},
		{note: 'memory/project-ecs.md', line: 10, text: 'We deploy the API to ECS.'},
	]);
	expect([trust, reason]).toEqual(['likely', expect.stringContaining('newer by 50 days')]);
});

test.each([
	['authority beats age', rivals({authority: 'user'}), 'memory/project-ecs.md', 'authority'],
	[
		'confidence breaks a tie',
		rivals({updated: daysAgo(10), confidence: 0.9}),
		'memory/project-ecs.md',
		'more confident',
	],
	['nothing tells', rivals({updated: daysAgo(10)}), 'memory/project-ecs.md', 'weak'],
])('the proposed winner when %s', async (_name, files, winner, why) => {
	const [{notes, reason}] = (await resolve(files)).proposals;
	expect([notes[0], reason]).toEqual([winner, expect.stringContaining(why)]);
});

test('in the dream layout the loser goes, its links go to the winner, and the winner is dated today', async () => {
	const {after} = await resolve({...rivals(), ...dreamNote('user-map', 'See [[project-ecs]].')}, 'a');
	expect(after['memory/project-ecs.md']).toBeUndefined();
	expect(bodyOf(after['memory/user-map.md'])).toBe('See [[tech-vercel]].');
	expect(fieldsOf(after['memory/tech-vercel.md']).updated).toBe(today);
});

const runbook = claudeNote(
	'runbook',
	'Alerts page the on-call.\n\n- The request timeout is 30 seconds.\n- Logs rotate daily.',
	{updated: daysAgo(50)},
);
const withTimeout = {...runbook, ...claudeNote('timeout', 'The request timeout is 60 seconds.', {updated: daysAgo(1)})};

test('elsewhere only the losing passage changes, unless the owner switches', async () => {
	expect(bodyOf((await resolve(withTimeout, 'a')).after['runbook.md'])).toBe(
		'Alerts page the on-call.\n\n- The request timeout is 60 seconds.\n- Logs rotate daily.',
	);
	expect((await resolve(withTimeout, 'a-alt')).after['runbook.md']).toBeUndefined();
	expect((await resolve(withTimeout, 'b')).after['timeout.md']).toBeUndefined();
});

test('protected text cannot lose', async () => {
	const keysOf = async files => (await resolve(files)).proposals[0].choices.map(({kind}) => kind);
	expect(await keysOf(rivals({pinned: true}))).toEqual(['a', 'a-alt', 'both']);
	expect(
		await keysOf({
			...rivals(),
			...dreamNote('project-ecs', '# Hosting (locked)\n\nWe deploy the API to ECS.', {updated: daysAgo(60)}),
		}),
	).toEqual(['b', 'b-alt', 'both']);
});

test('"both are true" changes no note and ends the dispute', async () => {
	const files = rivals();
	const {after, plan} = await resolve(files, 'both');
	expect(after).toEqual(files);
	expect(plan.steps.at(-1).decided).toEqual([]);
	const {proposals} = await runPass(files, {only: ['conflict', 'look'], answer: () => 'both'});
	expect(proposals.map(({stage}) => stage)).toEqual(['conflict']);
});

test('a note in an unresolved conflict is not pruned', async () => {
	const files = {...rivals(), ...dreamNote('feedback-old', 'We deploy the API to Heroku.', {updated: daysAgo(400)})};
	expect((await runPass(files, {only: ['prune']})).proposals).toEqual([]);
});

test('answers that run in a circle leave one note standing', async () => {
	const files = {...rivals(), ...dreamNote('tech-fly', 'We deploy the API to Render.', {updated: daysAgo(1)})};
	const answer = ({notes}) =>
		notes.includes('memory/tech-fly.md') && notes.includes('memory/project-ecs.md') ? 'b' : 'a';
	expect(Object.keys((await runPass(files, {only: ['conflict'], answer})).after)).toHaveLength(1);
});

test('a pair that rules cannot decide can be merged or dismissed by hand', async () => {
	const files = {
		...dreamNote('tech-synonym-list', 'Merchandisers maintain the search synonyms in a shared file.'),
		...dreamNote('tech-synonym-timing', 'Search synonyms are expanded at query time.'),
	};
	const look = key => runPass(files, {only: ['look'], answer: () => key});
	expect((await look()).proposals).toMatchObject([{stage: 'look', trust: 'optional', evidence: [{}, {}]}]);
	expect(Object.keys((await look('merge')).after)).toHaveLength(1);
	const {plan} = await look('dismiss');
	expect(await (await createComparer()(plan.after)).pairs()).toEqual([]);
});
