// The pass against its peer and against its own size. It prints the table of docs/performance.md.
import fs from 'node:fs';
import path from 'node:path';
import {makeLongNotes} from './make-long-notes.mjs';
import {makeNotes} from './make-notes.mjs';
import {entry, median, medians, report, scratch, timeOnce, timePass} from './measure.mjs';

const python = (...args) => timeOnce('python3', args, {env: process.env});
const hasPeer = python('-c', 'import datasketch').status === 0;
if (!hasPeer) console.log('skipped the peer: pip install datasketch');

console.log('| Notes | Size | First run | Later run | Peer | First to peer | Later to peer | Peak memory |');
console.log('|---|---|---|---|---|---|---|---|');
const small = measure('300 long', folder => makeLongNotes(folder, 300), 5);
const medium = measure('800 long', folder => makeLongNotes(folder, 800), 3);
const large = measure('8,000 long', folder => makeLongNotes(folder, 8000), 1);
const short = measure('10,000 short', folder => makeNotes(folder, 10_000), 1);
console.log();

if (hasPeer) {
	reportRatio('300 long notes, first run to peer', small.first / small.peer, 2);
	reportRatio('300 long notes, later run to peer', small.later / small.peer, 1);
	reportRatio('10,000 short notes, first run to peer', short.first / short.peer, 1);
}
reportRatio('8,000 long notes to 800, first run', large.first / medium.first, 12);
report(large.megabytes < 700, `8,000 long notes, peak memory: ${large.megabytes.toFixed(0)} MB; target 700`);
const [bare, version] = medians(
	11,
	() => timeOnce(process.execPath, ['-e', '0']),
	() => timeOnce(process.execPath, [entry, '--version']),
);
reportRatio('--version to node -e 0', version / bare, 2);

/** A first run has an empty cache. A later one follows it, after one note has changed. The three take turns. */
function measure(label, make, rounds) {
	const kb = make(fs.mkdtempSync(path.join(scratch, 'kb-')));
	const notes = fs
		.readdirSync(kb, {recursive: true})
		.filter(name => name.endsWith('.md'))
		.map(name => path.join(kb, name));
	const runs = Array.from({length: rounds}, (_, round) => {
		const env = {PATH: process.env.PATH, HOME: fs.mkdtempSync(path.join(scratch, 'home-')), TMPDIR: scratch};
		const first = timePass(kb, {env});
		fs.appendFileSync(notes[Math.floor((notes.length * (round + 1)) / (rounds + 1))], '\nChecked again today.\n');
		const later = timePass(kb, {env});
		const peer = hasPeer ? python(path.join(import.meta.dirname, 'peer.py'), kb) : {status: 0, seconds: Number.NaN};
		for (const {status, stderr} of [first, later, peer]) if (status !== 0) throw new Error(stderr);
		return {first, later, peer};
	});

	const [first, later, peer] = ['first', 'later', 'peer'].map(side => median(runs.map(run => run[side].seconds)));
	const megabytes = Math.max(...runs.flatMap(run => [run.first.megabytes, run.later.megabytes]));
	const size = notes.reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6;
	const cells = [
		label,
		`${size.toFixed(1)} MB`,
		...[first, later, peer].map(seconds => `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`),
		...[first, later].map(seconds => (seconds / peer).toFixed(1)),
		`${megabytes.toFixed(0)} MB`,
	];
	console.log(`| ${cells.join(' | ').replace(/NaN( s)?/g, '-')} |`);
	return {first, later, peer, megabytes};
}

function reportRatio(work, ratio, target) {
	report(ratio <= target, `${work}: ${ratio.toFixed(1)}; target ${target}`);
}
