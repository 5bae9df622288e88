// A memory in one file, at a quarter of its limit and at the limit. Time and memory must grow no faster than the file.
import fs from 'node:fs';
import path from 'node:path';
import {report, scratch, timePass} from './measure.mjs';

const mebibyte = 1024 * 1024;

const wordings = {
	distinct: index => `Batch b${index} left kiln k${index % 97} at ${900 + (index % 300)} degrees for shelf s${index}.`,
	identical: () => 'Snapshots of the ledger are copied offsite every night at two.',
};
const formats = {bullets: entry => `- ${entry}\n`, Hermes: entry => `${entry}\n§\n`};

function measure(lineOf, size) {
	let text = '';
	for (let index = 0; text.length < size; index++) text += lineOf(index);
	const file = path.join(fs.mkdtempSync(path.join(scratch, 'kb-')), 'MEMORY.md');
	fs.writeFileSync(file, text);
	return timePass(file);
}

for (const [wording, entryOf] of Object.entries(wordings)) {
	for (const [format, write] of Object.entries(formats)) {
		const [small, large] = [0.5, 2].map(size => measure(index => write(entryOf(index)), size * mebibyte));
		const isLinear = large.seconds <= 4 * small.seconds && large.megabytes <= 4 * small.megabytes;
		const figures = [small, large].map(({seconds, megabytes}) => `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`);
		report(large.status === 0 && isLinear, `${wording} entries, ${format}: ${figures.join(' at 0.5 MiB; ')} at 2 MiB`);
	}
}
