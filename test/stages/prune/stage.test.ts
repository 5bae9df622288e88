import {expect, test} from 'vitest';
import {takeSafe} from '../../../source/pass/answers.ts';
import {daysAgo, dreamNote} from '../../support/folders.ts';
import {bodyOf, fieldsOf} from '../../support/notes.ts';
import {runPass} from '../../support/run-pass.ts';

const prune = (files, options) => runPass(files, {only: ['prune'], ...options});
const trustsOf = files =>
	Promise.all(['dream', 'claude', 'plain'].map(async layout => (await prune(files, {layout})).proposals[0]?.trust));
const old = (fields = {}) =>
	dreamNote('feedback-slides', 'Prepare slides for demos.', {updated: daysAgo(181), ...fields});
const successor = body => dreamNote('tech-new', body);
const superseded = dreamNote('tech-old', 'Jobs wait in a queue.', {superseded_by: '"[[tech-new]]"'});
const [safe, likely, optional, none] = ['safe', 'likely', 'optional', undefined];

test.each([
	['older than its retention', old(), [safe, optional, none]],
	['exactly as old as its retention', old({updated: daysAgo(180)}), [none, none, none]],
	[
		'older than a retention that the KB sets',
		{...old({updated: daysAgo(20)}), '.dream/config.yaml': 'retention: {feedback: 10}'},
		[safe, safe, likely],
	],
	['kept for ever by the KB', {...old(), 'state.json': '{"retention": {"feedback": null}}'}, [none, none, none]],
	[
		'old, of a type that is kept for ever',
		dreamNote('project-x', 'Text here.', {updated: daysAgo(4000)}),
		[none, none, none],
	],
	['old, with sources that were not checked', old({sources: '["https://example.com"]'}), [optional, optional, none]],
	['old, and always to be recalled', old({recall: 'always'}), [optional, optional, none]],
	['old, but perhaps pinned', old({pinned: 'kind of'}), [optional, optional, none]],
	['old and pinned', old({pinned: true}), [none, none, none]],
	[
		'old, with a locked section',
		dreamNote('feedback-x', '# Rule [immutable]\n\nStay.', {updated: daysAgo(999)}),
		[none, none, none],
	],
	[
		'doubted and vague',
		dreamNote('user-advice', 'It is usually good to be careful with things.', {confidence: 0.2}),
		[safe, safe, likely],
	],
	['doubted, with a literal', dreamNote('user-advice', 'Be careful with `rm`.', {confidence: 0.2}), [none, none, none]],
	[
		'doubted, with a domain word',
		dreamNote('user-advice', 'Be careful with invoices.', {confidence: 0.2}),
		[none, none, none],
	],
	['marked obsolete', dreamNote('tech-x', 'Jobs wait.', {status: 'Obsolete'}), [safe, optional, optional]],
	['superseded', {...superseded, ...successor('Rows are claimed.')}, [safe, optional, optional]],
	[
		'superseded and covered',
		{...superseded, ...successor('Jobs wait in a queue. Rows are claimed.')},
		[safe, likely, optional],
	],
	['superseded by a note that is not there', superseded, [none, none, none]],
	['obsolete by its own words', dreamNote('tech-x', '**Obsolete:** jobs wait.'), [optional, optional, optional]],
	['about something obsolete', dreamNote('tech-x', 'Deprecated calls log a warning.'), [none, none, none]],
	['a finished plan', dreamNote('project-plan', '- [x] Build\n- [x] Ship'), [optional, optional, optional]],
	['an unfinished plan', dreamNote('project-plan', '- [x] Build\n- [ ] Ship'), [none, none, none]],
])('a note that is %s', async (_name, files, trusts) => {
	expect(await trustsOf(files)).toEqual(trusts);
});

test('two notes that supersede each other both stay', async () => {
	const files = {...superseded, ...dreamNote('tech-new', 'Rows are claimed.', {superseded_by: 'tech-old'})};
	expect((await prune(files)).after).toEqual(files);
});

test('links to a pruned note keep their words, its index line goes, and a pinned note stays as it is', async () => {
	const pinned = dreamNote('user-pinned', 'See [[feedback-slides]].', {pinned: true});
	const index =
		'- [Slides](memory/feedback-slides.md) — hook\n- Always rehearse, as [slides](memory/feedback-slides.md) says\n';
	const {after, proposals} = await prune({
		...old(),
		...pinned,
		...dreamNote('user-a', 'See [[feedback-slides|the slides]].'),
		'MEMORY.md': index,
	});
	expect(proposals[0].summary).toBe('feedback, 181d old');
	expect(bodyOf(after['memory/user-a.md'])).toBe('See the slides.');
	expect(after).toMatchObject({...pinned, 'MEMORY.md': '- Always rehearse, as slides says\n'});
});

test('a note can be pinned instead', async () => {
	const {after} = await prune(old(), {answer: () => 'pin'});
	expect(fieldsOf(after['memory/feedback-slides.md'])).toMatchObject({pinned: true, updated: daysAgo(181)});
});

test.each([
	[10, 0],
	[11, 11],
])('of %i expired notes an unattended run keeps %i', async (count, kept) => {
	const files = Object.assign(
		{},
		...Array.from({length: count}, (_, index) =>
			dreamNote(`feedback-n${index}`, `w${index}a w${index}b`, {updated: daysAgo(200)}),
		),
	);
	const {after, findings} = await prune(files, {decide: takeSafe, context: {isUnattended: true}});
	expect(Object.keys(after)).toHaveLength(kept);
	expect(findings.some(({rule}) => rule === 'prune-held')).toBe(kept > 0);
});

test('a retention for one type leaves the others at their defaults', async () => {
	expect(await trustsOf({...old(), '.dream/config.yaml': 'retention: {project: 10}'})).toEqual([safe, optional, none]);
});

test.each([
	['Don’t book the late ferry.', likely],
	['Tickets **must** be printed.', likely],
	['No calls before nine.', likely],
	['Niemals freitags buchen.', likely],
	['Il faut réserver le ferry la veille.', likely],
	['Никогда не бронируй паром.', likely],
	['周五不要订船票。', likely],
	['Älä koskaan varaa myöhäistä lauttaa.', likely],
	['The ferry was not on time, and all the seats were wet.', safe],
	['Die Fähre war am Freitag sehr voll.', safe],
])('under the default retention, pruning "%s" is %s', async (body, trust) => {
	const files = dreamNote('feedback-ferry', body, {updated: daysAgo(400)});
	expect((await prune(files)).proposals[0].trust).toBe(trust);
	expect((await prune({...files, '.dream/config.yaml': 'retention: {feedback: 99}'})).proposals[0].trust).toBe(safe);
});

test('a standing order in the description counts', async () => {
	expect((await prune(old({description: 'Always ask first'}))).proposals[0].trust).toBe(likely);
});

test('words of another language are not taken for everyday English ones', async () => {
	const files = dreamNote('user-art', 'Die Art ist in der Hand.', {confidence: 0.1});
	expect((await prune(files)).proposals).toEqual([]);
});
