// Scores the built command on the labelled pairs in fixtures/pairs/. Pass --semantic to use the embedding model.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const root = path.join(import.meta.dirname, '../..');
const mode = process.argv.includes('--semantic') ? '--semantic' : '--offline';
const fileOf = (row, side) => `memory/${row.type}-${row[side].slug}.md`;
const daysAgo = days => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** All pairs go into one KB, so each note must also be told apart from the rest. */
function propose(rows) {
	const kb = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-eval-'));
	try {
		fs.mkdirSync(path.join(kb, 'memory'));
		for (const row of rows) {
			for (const [side, day] of [
				['a', daysAgo(20)],
				['b', daysAgo(2)],
			]) {
				const {slug, description, body} = row[side];
				const fields = `name: ${row.type}-${slug}\ndescription: ${JSON.stringify(description)}\ntype: ${row.type}\ntags: [${row.type}]\ncreated: ${day}\nupdated: ${day}`;
				fs.writeFileSync(path.join(kb, fileOf(row, side)), `---\n${fields}\n---\n\n${body}\n`);
			}
		}
		const plan = execFileSync(process.execPath, [path.join(root, 'dist/dream.js'), '--dry-run', '--json', mode, kb], {
			maxBuffer: 2 ** 28,
		});
		return JSON.parse(plan).proposals;
	} finally {
		fs.rmSync(kb, {recursive: true});
	}
}

/** A proposal across two rows is wrong. */
function score(proposals, rows, label) {
	const rowByFile = new Map(rows.flatMap(row => ['a', 'b'].map(side => [fileOf(row, side), row])));
	const isRight = ({notes: [a, b, ...more]}) =>
		more.length === 0 && rowByFile.get(a) === rowByFile.get(b) && rowByFile.get(a).label === label;
	const right = proposals.filter(isRight).length;
	return `${right} of ${rows.filter(row => row.label === label).length}, ${proposals.length - right} wrong`;
}

const table = {};
for (const set of ['shop', 'mixed', 'held-out']) {
	const rows = fs
		.readFileSync(path.join(root, `fixtures/pairs/${set}.jsonl`), 'utf8')
		.trim()
		.split('\n')
		.map(line => JSON.parse(line));
	const proposals = propose(rows);
	const merges = proposals.filter(({stage}) => stage === 'merge');
	table[set] = {
		'safe merges': score(
			merges.filter(({trust}) => trust === 'safe'),
			rows,
			'duplicate',
		),
		'ticked merges': score(
			merges.filter(({trust}) => trust !== 'optional'),
			rows,
			'duplicate',
		),
		'offered merges': score(merges, rows, 'duplicate'),
		conflicts: score(
			proposals.filter(({stage}) => stage === 'conflict'),
			rows,
			'conflict',
		),
	};
}
console.table(table);
