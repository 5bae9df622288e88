import fs from 'node:fs';
import path from 'node:path';
import {claudeNote, writeFolder} from '../folders.ts';

const player = new URL('scripted.mjs', import.meta.url).href;

/** Writes a program that plays a script. `name` is `judge`, or `claude` or `codex` for a stand-in. */
export function scriptedJudge(script = {}, name = 'judge') {
	const folder = writeFolder({'script.json': JSON.stringify(script)});
	const program = path.join(folder, name);
	const source = `#!/usr/bin/env node\nimport('${player}').then(({play}) => play(${JSON.stringify(folder)}, '${name}'));\n`;
	fs.writeFileSync(program, source, {mode: 0o755});
	const log = path.join(folder, 'calls.jsonl');
	const calls = () =>
		fs.existsSync(log)
			? fs
					.readFileSync(log, 'utf8')
					.split('\n')
					.slice(0, -1)
					.map(line => JSON.parse(line))
			: [];
	return {
		flags: name === 'judge' ? ['--agent', `exec:${program}`] : ['--agent', name],
		env: {PATH: folder + path.delimiter + process.env.PATH},
		calls,
		requests: () => calls().map(({input}) => JSON.parse(input)),
		rewrite: next => writeFolder({'script.json': JSON.stringify(next)}, folder),
	};
}

export const stale = 'Invoices are rendered by the nightly batch job.';
export const current = 'Since the queue landed, a worker produces each invoice as soon as its order closes.';

/** Two notes whose conflict no rule can see, and the answer of a judge that does. */
export const billing = {
	files: {
		...claudeNote('billing-batch', `${stale} Finance reads the invoice totals every morning.`),
		...claudeNote('billing-queue', `${current} The worker retries a failed invoice twice.`),
		'MEMORY.md': '- [Batch](billing-batch.md) — invoice totals\n- [Queue](billing-queue.md) — the invoice worker\n',
	},
	conflict: {
		kind: 'pair',
		about: ['billing-batch', 'billing-queue'],
		answer: {
			relation: 'superseded',
			quoteA: stale,
			quoteB: current,
			stale: 'a',
			reason: 'The worker replaced the batch.',
		},
	},
	correction: {
		fact: 'A worker renders invoices.',
		evidence: [{note: 'billing-queue.md', quote: 'a worker produces each invoice'}],
		edits: [{note: 'billing-batch.md', quote: 'the nightly batch job', action: 'replace', text: 'a worker'}],
	},
};

/** The rule by which a scripted judge answers the audit. */
export const auditOf = (corrections, duplicates = []) => ({kind: 'audit', answer: {corrections, duplicates}});

const rows = Array.from({length: 26}, (_, index) => `| port${index} | ${8000 + index} |`);

/** Makes a note long enough to be asked about, without giving a judge or a rule anything to change. */
export const padding = ['| Name | Port |', '|---|---|', ...rows].join('\n');

/** A KB of one note, with its index. */
export const kbOf = (name, body, fields) => ({
	...claudeNote(name, body, fields),
	'MEMORY.md': `- [Note](${name}.md) — notes\n`,
});
