// Each kind of question, from a good answer to the change that it makes.
import {describe, expect, test} from 'vitest';
import {formatReport} from '../../source/pass/report.ts';
import {claudeNote, daysAgo, dreamNote} from '../support/folders.ts';
import {judgedPass} from '../support/judges/judged-pass.ts';
import {billing, current, kbOf, padding, stale} from '../support/judges/scripted-judge.ts';

describe('a pair', () => {
	test('that is superseded is a conflict, with the reason beside both quotes', async () => {
		const {proposals, after} = await judgedPass(billing.files, [billing.conflict], {choose: 'a'});
		expect(proposals).toMatchObject([
			{
				stage: 'conflict',
				trust: 'likely',
				author: 'scripted',
				notes: ['billing-queue.md', 'billing-batch.md'],
				reason: expect.stringContaining('The worker replaced the batch.'),
				evidence: [
					{line: 8, text: current},
					{line: 8, text: stale},
				],
			},
		]);
		expect(after['billing-batch.md']).toMatch(/~~ \(outdated .*, see \[\[billing-queue\]\]\) Finance reads/);
	});

	test('in conflict is not pruned, and is never settled unattended', async () => {
		const files = {
			...dreamNote('tech-billing-batch', stale, {updated: daysAgo(400)}),
			...dreamNote('tech-billing-queue', current),
		};
		const permits = {forgetting: true, rules: true};
		expect((await judgedPass(files, [], {permits})).after).not.toHaveProperty(['memory/tech-billing-batch.md']);
		const {after, plan} = await judgedPass(files, [billing.conflict], {permits});
		expect(after['memory/tech-billing-batch.md']).toContain(stale);
		expect(plan.after.reminders).toHaveLength(1);
	});

	test('in conflict keeps its quoted sentence from being compacted', async () => {
		const wordy = `Needless to say, ${stale.toLowerCase()}`;
		const files = {...dreamNote('tech-billing-batch', wordy), ...dreamNote('tech-billing-queue', current)};
		const rule = {...billing.conflict, answer: {...billing.conflict.answer, quoteA: wordy}};
		expect((await judgedPass(files, [rule])).after['memory/tech-billing-batch.md']).toContain(wordy);
	});

	test('is asked about again when dream moves a link in its quote', async () => {
		const linked = 'Invoices are rendered by the nightly batch job, as [[tech-billing-queu]] tells.';
		const files = {...dreamNote('tech-billing-batch', linked), ...dreamNote('tech-billing-queue', current)};
		const {requests} = await judgedPass(files, [
			{...billing.conflict, answer: {...billing.conflict.answer, quoteA: linked}},
		]);
		expect(requests.filter(({kind}) => kind === 'pair')).toHaveLength(2);
	});

	test('leaves a pinned note no way to lose', async () => {
		const files = {...billing.files, ...claudeNote('billing-batch', stale, {pinned: true})};
		const {proposals} = await judgedPass(files, [billing.conflict]);
		expect(proposals[0].choices.map(({kind}) => kind)).toEqual(['a', 'a-alt', 'both']);
	});

	test('that the owner calls both true is no longer disputed', async () => {
		const {plan} = await judgedPass(billing.files, [billing.conflict], {choose: 'both'});
		expect(plan.steps.filter(({stage}) => stage.name === 'conflict').map(({decided}) => decided.length)).toEqual([
			1, 0,
		]);
	});

	test('that rules find in conflict is not put to the model', async () => {
		const files = {
			...claudeNote('a', 'We deploy the site to ECS.'),
			...claudeNote('b', 'We deploy the site to Vercel.'),
		};
		expect((await judgedPass(files, [])).requests.map(({kind}) => kind)).not.toContain('pair');
	});
});

describe('a merge', () => {
	const [first, second] = ['Priya signs each release tag by hand.', 'Each release tag gets signed with the Yubikey.'];
	const filesWith = fields => ({
		...claudeNote('tags-who', `${first} Ask in the morning.`, fields),
		...claudeNote('tags-how', `${second} It lives in the office safe.`, fields),
	});
	const duplicate = {
		kind: 'pair',
		about: ['tags-who', 'tags-how'],
		answer: {relation: 'duplicate', quoteA: first, quoteB: second},
	};
	const joined = 'Priya signs each release tag by hand, with the Yubikey.';
	const rules = [duplicate, {kind: 'merge', answer: {rewrites: [{old: [first, second], new: joined}]}}];

	test("keeps every claim, in the model's wording where that passes", async () => {
		const {plan, proposals} = await judgedPass(filesWith(), rules);
		expect(proposals).toMatchObject([{stage: 'merge', trust: 'likely'}]);
		expect(plan.after.notes.map(note => note.claims.map(({text}) => text).sort())).toEqual([
			['Ask in the morning.', 'It lives in the office safe.', joined],
		]);
	});

	test('keeps both wordings when the rewrite drops a name', async () => {
		const lossy = {kind: 'merge', answer: {rewrites: [{old: [first, second], new: first}]}};
		const {plan, rejections} = await judgedPass(filesWith(), [duplicate, lossy]);
		expect(rejections).toEqual([expect.stringContaining('drops "Yubikey"')]);
		expect(plan.after.notes[0].body).toContain(second);
	});

	test.each([
		[{}, {}, 1],
		[{authority: 'user'}, {}, 2],
		[{type: 'rule'}, {forgetting: true}, 2],
		[{type: 'rule'}, {rules: true}, 1],
	])('of notes with %j, unattended with %j, leaves %i', async (fields, permits, count) => {
		expect((await judgedPass(filesWith(fields), rules, {permits})).plan.after.notes).toHaveLength(count);
	});

	test('is not offered across authorities', async () => {
		const files = {...filesWith(), ...claudeNote('tags-how', second, {authority: 'user'})};
		expect((await judgedPass(files, rules)).proposals).toEqual([]);
	});

	test('of diverging notes is never ticked', async () => {
		const [a, b] = ['The staging cache holds sessions for a day.', 'The production cache holds sessions for a day.'];
		const answer = {kind: 'pair', about: ['one', 'two'], answer: {relation: 'duplicate', quoteA: a, quoteB: b}};
		const {proposals} = await judgedPass({...claudeNote('one', a), ...claudeNote('two', b)}, [answer]);
		expect(proposals).toMatchObject([{stage: 'merge', trust: 'optional'}]);
	});
});

describe('a note', () => {
	test('that contradicts itself is a conflict, which removes one sentence', async () => {
		const contradictions = [{stale, current, reason: 'A later line corrects it.'}];
		const files = kbOf('billing', `${stale} Finance reads the totals.\n\n${current}`);
		const {plan, after} = await judgedPass(files, [{kind: 'note', answer: {contradictions}}], {choose: 'a'});
		expect(formatReport(plan)).toContain('[note:billing.md] vs [note:billing.md] — "Since the queue landed');
		expect(after).toEqual(kbOf('billing', `Finance reads the totals.\n\n${current}`));
	});

	const files = {
		...claudeNote('export', 'The export works again since the parser upgrade.'),
		'MEMORY.md': '# Mine\n\n- [Export](export.md) — the export crashes\n',
	};
	const newLine = text => [
		{kind: 'note', answer: {indexLine: {quote: 'The export works again', new: text, reason: ''}}},
	];

	test('that contradicts its index line gets a new hook, unattended only where forgetting is allowed', async () => {
		const rules = newLine('the export works again');
		expect((await judgedPass(files, rules, {permits: {}})).after).toEqual(files);
		const {after} = await judgedPass(files, rules, {permits: {forgetting: true}});
		expect(after['MEMORY.md']).toBe('# Mine\n\n- [Export](export.md) — the export works again\n');
	});

	test('gets no hook with a value of its own', async () => {
		const {after, rejections} = await judgedPass(files, newLine('the export works since version 7'));
		expect(rejections).toEqual([expect.stringContaining('adds "7"')]);
		expect(after).toEqual(files);
	});

	test('that is long is reworded, and keeps its file time', async () => {
		const rewrites = [{old: ['We really sign the tags.'], new: 'We sign the tags.'}];
		const {plan, proposals} = await judgedPass(kbOf('tags', `We really sign the tags.\n\n${padding}`), [
			{kind: 'shorter', answer: {rewrites}},
		]);
		expect(proposals).toMatchObject([{stage: 'compact', trust: 'likely'}]);
		expect(plan.after.notes[0]).toMatchObject({
			body: `\nWe sign the tags.\n\n${padding}\n`,
			mtime: plan.before.notes[0].mtime,
		});
	});

	test('loses an unrelated fact to a new note, word for word and with its reasons', async () => {
		const lunch = 'Lunch is served at noon in the garden canteen.\n\n**Why:** the kitchen closes early.';
		const parts = [{quotes: ['Lunch is served at noon'], description: 'Lunch is served at noon'}];
		const {after} = await judgedPass(kbOf('misc', `${stale}\n\n${lunch}`), [{kind: 'split', answer: {parts}}]);
		expect(after['misc.md']).toBe(claudeNote('misc', `${stale}\n\nRelated: [[lunch-served-noon]]`)['misc.md']);
		expect(after['lunch-served-noon.md']).toContain(`\n${lunch}\n\nRelated: [[misc]]\n`);
	});
});

describe("a user's correction", () => {
	const filesWith = heading => ({
		...claudeNote('hosting', `${heading}\n\nWe deploy the site to ECS. Logs are kept for a week.`, {type: 'spec'}),
		...claudeNote('told', 'We deploy the site to Vercel.', {type: 'feedback', authority: 'user'}),
	});
	const worded = text => [{kind: 'correction', answer: {new: text}}];

	test('is worded into the spec, which gains no authority', async () => {
		const {after} = await judgedPass(filesWith('## Hosting'), worded('We deploy the site to Vercel.'), {choose: 'a'});
		expect(after['hosting.md']).toBe(filesWith('## Hosting')['hosting.md'].replace('ECS', 'Vercel'));
	});

	test('must say what the user said', async () => {
		const {rejections} = await judgedPass(filesWith('## Hosting'), worded('We deploy the site to Heroku.'));
		expect(rejections).toEqual([expect.stringContaining('adds "Heroku"')]);
	});

	test('is not asked for in a locked section', async () => {
		const {requests} = await judgedPass(filesWith('## Hosting (locked)'), []);
		expect(requests.map(({kind}) => kind)).not.toContain('correction');
	});
});

describe('the inbox', () => {
	const withInbox = (...items) => ({
		...dreamNote('project-billing', stale),
		'raw/inbox/today.md': items.map(item => `- ${item}\n`).join(''),
	});
	const bodies = ({plan}) => plan.after.notes.map(({body}) => body).join('');

	test('drops an item that is not durable, unattended only where forgetting is allowed', async () => {
		const files = withInbox('Halfway through renaming the helpers', 'The canteen opens at noon');
		const rules = [{kind: 'inbox', about: ['Halfway'], answer: {durable: false, reason: 'Progress.'}}];
		const waiting = await judgedPass(files, rules, {permits: {}});
		expect(waiting.plan.after.inbox[0].text).toContain('Halfway');
		const allowed = await judgedPass(files, rules, {permits: {forgetting: true}});
		expect(allowed.plan.after.inbox).toEqual([]);
		expect(bodies(allowed)).not.toContain('Halfway');
		expect(bodies(allowed)).toContain('canteen');
		expect(formatReport(allowed.plan)).toContain('Inbox ingested (1)');
	});

	test('makes one gotcha of repeated episodes, with no authority', async () => {
		const old = [
			'The build failed in March because the disk was full.',
			'The build failed again in June because the disk was full.',
		];
		const lesson = 'The build failed in March and June because the disk was full.';
		const answer = {lesson: 'gotcha', description: 'A full disk fails the build', rewrites: [{old, new: lesson}]};
		const {plan, rejections} = await judgedPass(withInbox(...old), [{kind: 'episodes', answer}]);
		expect(rejections).toEqual([]);
		expect(plan.after.inbox).toEqual([]);
		const [, made, ...others] = plan.after.notes;
		expect(others).toEqual([]);
		expect(made.claims[0].text).toBe(lesson);
		expect(made.fields).toMatchObject({tags: ['gotcha'], source: 'dream', authority: undefined});
	});
});

describe('a refreshed claim', () => {
	const claim = 'Uploads to the archive are capped at 10 GB.';
	const passage = 'We have lifted the ceiling for uploads to the archive. Anything up to 50 GB now goes through.';
	const files = dreamNote('reference-uploads', claim, {
		updated: daysAgo(60),
		sources: '[https://docs.example.com/limits]',
	});
	const fetch = async url =>
		url.endsWith('/limits') ? {kind: 'page', url, text: `Welcome.\n\n${passage}`} : {kind: 'gone', url, why: 'is gone'};
	const refreshed = change =>
		judgedPass(files, [{kind: 'refresh', answer: {changes: [{old: claim, passage, reason: '', ...change}]}}], {fetch});

	test('takes its new value from a passage of the source', async () => {
		const {plan, proposals} = await refreshed({new: claim.replace('10', '50')});
		expect(proposals).toMatchObject([{stage: 'refresh', trust: 'likely', reason: expect.stringContaining(passage)}]);
		expect(plan.after.notes[0].body).toContain('capped at 50 GB');
	});

	test.each([
		[{new: claim.replace('10', '99')}, 'adds "99"'],
		[{new: claim.replace('10', '99'), passage: 'Uploads are capped at 99 GB.'}, 'the source does not say'],
		[{new: 'Uploads are capped at 50.'}, 'drops "'],
	])('is rejected as %j', async (change, problem) => {
		expect((await refreshed(change)).rejections).toEqual([expect.stringContaining(problem)]);
	});
});
