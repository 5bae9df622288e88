// Times a list of 1,000 proposals in a real pseudo-terminal, from a key going in to its frame being on the screen.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {expiredNotes} from './terminal/expired-notes.mjs';
import {dreamCommand, openTerminal} from './terminal/open.mjs';

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-measure-'));
const kb = path.join(home, 'kb');
fs.mkdirSync(path.join(kb, 'memory'), {recursive: true});
for (const [name, text] of Object.entries(expiredNotes(1000))) fs.writeFileSync(path.join(kb, name), text);

try {
	console.table([await measure(80, 24), await measure(160, 50)]);
} finally {
	fs.rmSync(home, {recursive: true});
}

async function measure(columns, rows) {
	const session = openTerminal([...dreamCommand, '--offline', kb], {columns, rows, env: {HOME: home}});
	const time = async (keys, wanted) => {
		const start = performance.now();
		await session.press(keys, wanted);
		return Math.round(performance.now() - start);
	};
	await session.see('start the review');
	await session.press('\r', ' 1 of 1000');

	const steps = [];
	for (let row = 2; row <= 201; row++) steps.push(await time('j', ` ${row} of 1000`));
	steps.sort((a, b) => a - b);
	const result = {
		screen: `${columns}x${rows}`,
		'one step, median ms': steps[100],
		'95th percentile': steps[190],
		'700 steps at once': await time('j'.repeat(700), ' 901 of 1000'),
		'untick all': await time('a', ' 0 ticked'),
	};
	session.press('q');
	await session.exit();
	return result;
}
