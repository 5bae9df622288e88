// Inputs at and past the limits, each under a cap on memory and time.
import fs from 'node:fs';
import path from 'node:path';
import {report, scratch, timePass} from './measure.mjs';

const caps = {nodeFlags: ['--max-old-space-size=1024'], timeout: 30_000, killSignal: 'SIGKILL'};
const nearLimit = 2 * 1024 * 1024 - 1024;

const note = body => `---\ntype: project\n---\n\n${body}\n`;
const filled = lineOf => {
	let text = '';
	for (let index = 0; text.length < nearLimit - 3000; index++) text += lineOf(index);
	return note(text);
};
const copies = (count, text) => Object.fromEntries(Array.from({length: count}, (_, index) => [`n${index}.md`, text]));

const cases = {
	'a 2 MiB note': () =>
		copies(
			1,
			filled(index => `- Worker w${index} retries ${index % 7} times.\n`),
		),
	'two equal 2 MiB notes': () =>
		copies(
			2,
			filled(index => `Worker w${index} reads queue q${index}.\n\n`),
		),
	'2 MiB of one repeated sentence': () =>
		copies(
			1,
			filled(() => 'Jobs retry twice. '),
		),
	'2 MiB of headings': () =>
		copies(
			1,
			filled(index => `## Part ${index}\n\nText ${index}.\n\n`),
		),
	'2 MiB of broken links': () =>
		copies(
			1,
			filled(index => `See [[missing-${index}]].\n`),
		),
	'one 2 MiB line': () =>
		copies(
			2,
			filled(index => `word${index % 5000} `),
		),
	'one 2 MiB word': () => copies(2, note('a'.repeat(nearLimit))),
	'2 MiB of open brackets and backticks': () =>
		copies(
			1,
			filled(index => ['[[', '[a](', '` ``', '<!--', '**'][index % 5]),
		),
	'2 MiB of Chinese with no stop': () => copies(1, note('提交前需要运行测试'.repeat(nearLimit / 27))),
	'deep nesting': () => ({
		'a.md': note(`${'> - '.repeat(200_000)}x`),
		'b.md': filled(index => `${' '.repeat((index % 1400) * 2)}- x\n`),
	}),
	'5,000 identical notes': () => copies(5000, note('Snapshots are copied offsite every night.')),
	'a note over 2 MiB, skipped': () => copies(1, note('a '.repeat(50_000_000))),
	'200,001 notes, refused': () => copies(200_001, ''),
};

for (const [index, [name, filesOf]] of Object.entries(cases).entries()) {
	if (process.argv[2] && !name.includes(process.argv[2])) continue;
	const kb = path.join(scratch, `case-${index}`);
	fs.mkdirSync(path.join(kb, 'memory'), {recursive: true});
	fs.writeFileSync(path.join(kb, 'DREAM.md'), '');
	for (const [file, text] of Object.entries(filesOf())) fs.writeFileSync(path.join(kb, 'memory', file), text);
	const {status, seconds, megabytes} = timePass(kb, caps);
	report(status === (name.endsWith('refused') ? 2 : 0), `${name}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
}
