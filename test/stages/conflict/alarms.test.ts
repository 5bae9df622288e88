import {expect, test} from 'vitest';
import {claudeNote, daysAgo} from '../../support/folders.ts';
import {runPass} from '../../support/run-pass.ts';
import {workLogs} from '../../support/work-logs.ts';

/** The ticked proposals, and with `look` the others too. */
async function raisedIn(files, only = ['merge', 'conflict']) {
	const {proposals} = await runPass(files, {only, decide: () => false});
	return proposals
		.filter(({stage, trust}) => trust !== 'optional' || stage === 'look')
		.map(({stage, notes}) => `${stage} ${notes.toSorted().join(' ')}`)
		.sort();
}

const [slow, fast] = ['The mixer runs at 40 rpm.', 'The mixer runs at 90 rpm.'];
const described = (description, body) => `---\ndescription: ${description}\n---\n\n${body}\n`;
const padding = Array.from({length: 45}, (_, step) => `Tray ${step} holds rye batch b${step}.`).join('\n\n');

test.each([
	['plain notes', {'mixer.md': slow, 'mixer-speed.md': fast}],
	['numbered files', {'fact-001.md': slow, 'fact-002.md': fast}],
	['two sides of one subject', {'mixer-care.md': slow, 'mixer-setup.md': fast}],
	['a fragment under one subject', {'mixer.md': 'Runs at 40 rpm.', 'mixer-speed.md': 'Runs at 90 rpm.'}],
	['a note that says since when', {'mixer.md': slow, 'mixer-speed.md': `${fast} That holds since 2026-03-02.`}],
	[
		'rules for the same paths',
		{'a.md': `---\npaths: [bake/**]\n---\n${slow}`, 'b.md': `---\npaths: [bake/**]\n---\n${fast}`},
	],
])('%s conflict', async (_name, files) => {
	expect(await raisedIn(files)).toEqual([`conflict ${Object.keys(files).sort().join(' ')}`]);
});

test.each([
	['dated file names', {'2026-03-02-dough.md': slow, '2026-03-02-buns.md': fast}],
	['compact dates', {'bake_20260302.md': slow, 'bake_20260309.md': fast}],
	['dated folders', {'2026/03/dough.md': slow, '2026/04/buns.md': fast}],
	['a folder of logs', {'journal/dough.md': slow, 'journal/buns.md': fast}],
	['dated titles', {'a.md': `# Shift of 2 March\n\n${slow}`, 'b.md': `# Shift of 9 March\n\n${fast}`}],
	['dated headings', {'a.md': `Mixer.\n\n## 2026-03-02\n\n${slow}`, 'b.md': `Mixer.\n\n## 2026-03-02\n\n${fast}`}],
	['a date line', {'a.md': `**Date:** 2026-03-02\n\n${slow}`, 'b.md': `**Date:** 2026-03-02\n\n${fast}`}],
	['a series of files', {'trial-7.md': slow, 'trial-8.md': fast}],
	[
		'a sentence with many values',
		Object.fromEntries([40, 55, 70, 90].map(n => [`m${n}.md`, `The mixer runs at ${n} rpm.`])),
	],
	['subjects in titles', {'a.md': `# Spiral mixer\n\n${slow}`, 'b.md': `# Planetary mixer\n\n${fast}`}],
	[
		'subjects in descriptions',
		{'a.md': described('The Leeds bakery', slow), 'b.md': described('The York bakery', fast)},
	],
	['subjects in file names', {'leeds.md': slow, 'york.md': fast}],
	['subjects after a kind', {'shop-leeds-mixer.md': slow, 'shop-york-mixer.md': fast}],
	['subjects in folders', {'leeds/mixer.md': slow, 'york/mixer.md': fast}],
	['fragments', {'grinder.md': 'Speed: 40 rpm', 'whisk.md': 'Speed: 90 rpm'}],
	[
		'one template',
		{
			'dough-mixer.md': `## Use\n\nKneads bread.\n\n## Settings\n\n${slow}`,
			'cream-station.md': `## Use\n\nWhips fillings.\n\n## Settings\n\n${fast}`,
		},
	],
	['different paths', {'a.md': `---\npaths: [bread/**]\n---\n${slow}`, 'b.md': `---\npaths: [cake/**]\n---\n${fast}`}],
	['a document', {'mixer.md': `${slow}\n\n${padding}`, 'mixer-speed.md': fast}],
	['a note marked as history', {'mixer.md': `---\nstatus: superseded\n---\n${slow}`, 'mixer-speed.md': fast}],
])('%s are neither a conflict nor a ticked merge', async (_name, files) => {
	expect(await raisedIn(files)).toEqual([]);
});

test.each([
	['two makes', 'The proofing cabinet is a Lainox unit.', 'The proofing cabinet is a rational unit.'],
	['open and finished work', 'The oven timer bug #41 is still open.', 'The oven timer bug #41 is resolved.'],
	['a sentence in a document', `${slow}\n\n${padding}`, fast],
])('%s are worth a look', async (_name, older, newer) => {
	const files = {
		...claudeNote('old', older, {updated: daysAgo(30)}),
		...claudeNote('new', newer, {updated: daysAgo(1)}),
	};
	expect(await raisedIn(files, ['merge', 'conflict', 'look'])).toEqual(['look new.md old.md']);
});

test('a changed value is found among notes that say the like of other subjects', async () => {
	const mills = ['Mill of the Vale', 'North Quay Flour', 'Stone and Sail', 'Moulin de la Tour', 'Kings Grain'];
	const loaves = ['Bloomer', 'Cob', 'Miche', 'Boule', 'Tin'];
	const files = loaves.flatMap((loaf, index) =>
		[0, 1].map(step => claudeNote(`${loaf}-${step}`, `${loaf} is supplied by ${mills[(index + step) % 5]}.`)),
	);
	expect(await raisedIn(Object.assign({}, ...files))).toEqual(
		loaves.map(loaf => `conflict ${loaf}-0.md ${loaf}-1.md`).sort(),
	);
});

test('300 work logs in one voice raise only the conflicts planted among them', async () => {
	const files = {
		...workLogs(300),
		...claudeNote('queue-broker', 'The booking queue runs on RabbitMQ.'),
		...claudeNote('queue-hosting', 'The booking queue runs on Amazon Simple Queue Service.'),
		...claudeNote('hold-length', 'A seat hold lasts 10 minutes.'),
		...claudeNote('seat-holds', 'A seat hold lasts 25 minutes.\n\n**Why:** groups pay slowly.'),
		...claudeNote('refund-steps', 'Refunds are keyed in by hand.\n\nThe clerk signs each one.'),
		...claudeNote('session_2026-09-30_refunds', 'Built the automatic refund job.\n\nSupersedes [[refund-steps]].'),
	};
	expect(await raisedIn(files, ['conflict'])).toEqual([
		'conflict hold-length.md seat-holds.md',
		'conflict queue-broker.md queue-hosting.md',
		'conflict refund-steps.md session_2026-09-30_refunds.md',
	]);
});
