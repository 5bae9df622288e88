// Scores the built command on the labelled pairs in fixtures/pairs.jsonl. Pass --semantic to use the embedding model.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const root = path.join(import.meta.dirname, '../..');
const mode = process.argv.includes('--semantic') ? '--semantic' : '--offline';
const rows = fs
	.readFileSync(path.join(root, 'fixtures/pairs.jsonl'), 'utf8')
	.trim()
	.split('\n')
	.map((line, index) => ({...JSON.parse(line), isHeldOut: index % 3 === 2}));

const fileOf = (row, side) => `memory/${row.type}-${row[side].slug}.md`;
const daysAgo = days => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

/** All pairs go into one KB, so each note must also be told apart from the other 298. */
function propose() {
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

const rowByFile = new Map(rows.flatMap(row => ['a', 'b'].map(side => [fileOf(row, side), row])));

/** A proposal across two rows is wrong, and counts against the part that its first note is in. */
function score(proposals, label, isInPart) {
	const counted = proposals.filter(({notes}) => isInPart(rowByFile.get(notes[0])));
	const right = counted.filter(
		({notes}) =>
			notes.length === 2 &&
			rowByFile.get(notes[0]) === rowByFile.get(notes[1]) &&
			rowByFile.get(notes[0]).label === label,
	);
	const expected = rows.filter(row => row.label === label && isInPart(row));
	return `${right.length} of ${expected.length}, ${counted.length - right.length} wrong`;
}

const proposals = propose();
const merges = proposals.filter(({stage}) => stage === 'merge');
const measures = [
	['safe merges', merges.filter(({trust}) => trust === 'safe'), 'duplicate'],
	['ticked merges', merges.filter(({trust}) => trust !== 'optional'), 'duplicate'],
	['offered merges', merges, 'duplicate'],
	['conflicts', proposals.filter(({stage}) => stage === 'conflict'), 'conflict'],
];
const parts = {all: () => true, 'tuned on': row => !row.isHeldOut, 'held out': row => row.isHeldOut};

console.table(
	Object.fromEntries(
		measures.map(([name, chosen, label]) => [
			name,
			Object.fromEntries(Object.entries(parts).map(([part, isInPart]) => [part, score(chosen, label, isInPart)])),
		]),
	),
);
