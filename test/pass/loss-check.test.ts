import {expect, test} from 'vitest';
import {applyEdits, create, remove, rewrite, setText} from '../../source/kb/edits.ts';
import {loadKb} from '../../source/kb/load.ts';
import {takeTicked} from '../../source/pass/answers.ts';
import {checkChoice} from '../../source/pass/loss/loss-check.ts';
import {decidedIn} from '../../source/pass/plan.ts';
import {Planner} from '../../source/pass/planner.ts';
import {accept, choicesOf} from '../../source/pass/proposal.ts';
import {formatReport} from '../../source/pass/report.ts';
import {takeChoices} from '../../source/pass/step.ts';
import {writeFolder} from '../support/folders.ts';
import {plannerFor} from '../support/run-pass.ts';

function violationsOf(before, after, details) {
	const draft = loadKb(writeFolder({'a.md': before}));
	return checkChoice(draft, accept('', [setText(draft, 'a.md', after, 'note')], details)).violations.map(
		({kind, text}) => `${kind}: ${text}`,
	);
}

test.each([
	['a dropped sentence', 'Jobs retry twice. Logs rotate daily.', 'Jobs retry twice.', 'lost: Logs rotate daily.'],
	['a claim inside a longer one', 'Jobs retry. Jobs retry at night.', 'Jobs retry at night.', 'lost: Jobs retry.'],
	['a change of case', 'The link is 5 Mb. The link is 5 MB.', 'The link is 5 MB.', 'lost: The link is 5 Mb.'],
	['a small word', 'Any job may retry. All job may retry.', 'Any job may retry.', 'lost: All job may retry.'],
	['another order', 'A calls B. B calls A.', 'A calls B.', 'lost: B calls A.'],
	['another heading', '## Do\n\nRetry.\n\n## Avoid\n\nWait.', '## Do\n\nRetry.\n\nWait.\n\n## Avoid', 'lost: Wait.'],
	['another lead-in', 'Never:\n\n- push\n- pull', 'Never:\n\n- push\n\npull', 'lost: pull'],
	['a comment', 'Retry.\n\n<!-- ask ops -->', 'Retry.', 'lost: <!-- ask ops -->'],
	['a dropped name', 'Ask Platform and Billing first.', 'Ask Platform first.', 'lost: Ask Platform and Billing first.'],
	['a dropped negation', 'Do not retry jobs.', 'Retry jobs.', 'lost: Do not retry jobs.'],
	['changed code', '```\nrm a\n```', '```\nrm  a\n```', 'lost: ``` rm a ```'],
	['a dropped field', '---\nowner: ops\nk: v\n---\nText.', '---\nk: v\n---\nText.', 'lost: owner: ops'],
	['an added number', 'Bugs are open.', 'Bugs are open. So far 18 are resolved.', 'invented: 18'],
	[
		'an edit to a pinned note',
		'---\npinned: true\n---\nA rule.',
		'---\npinned: true\n---\nA rule. More.',
		'protected: it is pinned',
	],
	[
		'an edit to a locked section',
		'# R (locked)\n\n* a rule\n',
		'# R (locked)\n\n- a rule\n',
		'protected: it has a locked section',
	],
])('%s is caught', (_name, before, after, violation) => {
	expect(violationsOf(before, after)).toEqual([violation]);
});

test('a claim may be covered or named, and a literal may come from a source', () => {
	expect(violationsOf('Jobs retry twice.\n\njobs  **retry** twice', 'Jobs retry twice.')).toEqual([]);
	expect(
		violationsOf('The limit is 5.', 'The limit is 7.', {
			removes: [{note: 'a.md', text: 'The limit is 5.'}],
			sources: ['limit: 7'],
		}),
	).toEqual([]);
});

const plannerWith = (files, propose) =>
	new Planner(
		[{name: 'faulty', purpose: '', meta: {section: 'other'}, steps: [propose]}],
		plannerFor(writeFolder(files)).context,
	);
const offer = (note, edits) => ({trust: 'safe', notes: [note], summary: '', reason: '', choices: [accept('', edits)]});

test('a proposal that fails is not offered', async () => {
	const plan = await plannerWith({'a.md': 'A fact.'}, ({notes}) => ({
		offers: [offer(notes[0], [remove(notes[0])])],
	})).plan({decide: takeTicked});
	expect(decidedIn(plan)).toEqual([]);
	expect(plan.findings).toMatchObject([{rule: 'withheld'}]);
});

test('a further choice that fails is left out', async () => {
	const propose = ({notes: [note]}) => {
		const moreChoices = () => [accept('Lose', [remove(note)], {kind: 'drop'}), accept('Keep', [], {kind: 'pin'})];
		return {offers: [{...offer(note, []), moreChoices}]};
	};
	const plan = await plannerWith({'a.md': 'A fact.'}, propose).plan({decide: takeTicked});
	expect(choicesOf(decidedIn(plan)[0].proposal).map(({kind}) => kind)).toEqual(['accept', 'pin']);
});

test.each([
	['drops a line', note => [rewrite(note, [{from: 0, to: 12, text: ''}])], 'would lose "Jobs retry."'],
	['bends a word', note => [rewrite(note, [{from: 12, to: 15, text: 'Any'}])], 'would lose "All logs rotate."'],
	[
		'changes a note that it does not name',
		(_note, other) => [rewrite(other, [{from: 0, to: 0, text: '\n'}])],
		'without naming it',
	],
])('a stage that %s is stopped', async (_name, editsOf, cause) => {
	const propose = ({notes}) => ({offers: [offer(notes[0], editsOf(...notes))]});
	const files = {'a.md': 'Jobs retry.\nAll logs rotate.\n', 'b.md': 'Fonts are local.\n'};
	const plan = await plannerWith(files, propose).plan({decide: takeTicked});
	expect(plan.after).toBe(plan.before);
	expect(plan.findings).toMatchObject([{rule: 'withheld', message: expect.stringContaining(cause)}]);
});

test('a stage that deletes a disputed note is stopped, even though it names the loss', async () => {
	const propose = ({notes}) => ({
		offers: notes.map(note => ({
			...offer(note, []),
			choices: [accept('', [remove(note)], {removes: [{note: note.origin, text: note.text}]})],
		})),
	});
	const files = {
		'a.md': 'We deploy the API to ECS.',
		'b.md': 'We deploy the API to Vercel.',
		'c.md': 'Fonts are local.',
	};
	const plan = await plannerWith(files, propose).plan({decide: takeTicked});
	expect(plan.after.notes.map(({path}) => path)).toEqual(['a.md', 'b.md']);
	expect(plan.findings.map(({message}) => message)).toEqual(
		Array(2).fill(expect.stringContaining('unresolved conflict')),
	);
	expect(formatReport(plan)).toContain('[note:c.md]');
});

test('proposals that pass alone and lose a claim together stop the run', async () => {
	const propose = ({notes: [note]}) => {
		const dropping = (from, topic) => ({
			...offer(note, [{kind: 'splice', path: 'a.md', splices: [{from, to: from + 12, text: ''}]}]),
			topic,
		});
		return {offers: [dropping(0, 'first'), dropping(12, 'second')]};
	};
	await expect(plannerWith({'a.md': 'Jobs retry.\nJobs retry.\n'}, propose).plan({decide: takeTicked})).rejects.toThrow(
		'The loss check stopped the run',
	);
});

test('a choice that passed is checked again where its note has since gained a claim', () => {
	const loaded = loadKb(writeFolder({'a.md': 'Jobs retry.\n', 'b.md': 'Jobs retry.\n'}));
	const [kept, removed] = loaded.notes;
	const choice = accept('', [rewrite(kept, [{from: 0, to: 0, text: '\n'}]), remove(removed, kept)]);
	expect(checkChoice(loaded, choice).violations).toEqual([]);

	const {draft} = applyEdits(loaded, [setText(loaded, 'b.md', 'Jobs retry. Logs rotate daily.\n', 'note')], 0);
	expect(() => takeChoices(draft, [choice], 0)).toThrow('b.md would lose "Logs rotate daily."');
});

test('a pass that never settles stops the run', async () => {
	const propose = ({notes}) => ({offers: [offer(notes[0], [create(`n${notes.length}.md`, 'more')])]});
	await expect(plannerWith({'a.md': 'A.'}, propose).plan({decide: takeTicked})).rejects.toThrow('did not settle');
});
