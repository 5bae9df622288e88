// Regenerates the pictures in docs/ by reviewing the sample KB in a real pseudo-terminal.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {dreamCommand, openTerminal} from './terminal/open.mjs';
import {pictureOf} from './terminal/picture.mjs';

// With the copy inside it, the home folder's random name is shown as `~`.
const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'dream-capture-')));
const session = openTerminal([...dreamCommand, 'demo'], {columns: 120, rows: 32, env: {HOME: home, TMPDIR: home}});
const save = name => fs.writeFileSync(new URL(`../docs/${name}.svg`, import.meta.url), pictureOf(session.terminal));

/** Goes on, a stage at a time, until the title is this one. */
async function goTo(title) {
	const titleRow = () => session.screen().split('\n')[1];
	while (!titleRow().startsWith(`─ ${title}`)) {
		const old = titleRow().slice(0, 12).replace(/\W/g, '.');
		await session.press('\t', new RegExp(`^.*\n(?!${old})`));
	}
}

try {
	fs.mkdirSync(new URL('../docs', import.meta.url), {recursive: true});
	await session.see('start the review');
	save('overview');
	await session.press('c', 'What is true?');
	await session.press('Builds run on Buildkite.\r', '3 ticked');
	await session.press('\r', 'Apply? [Y/n]');
	save('correct');
	await session.press('n', 'start the review');
	await goTo('Conflict');
	await session.press('a', '❯ A is right');
	save('review');
} finally {
	session.press('q');
	await session.exit();
	fs.rmSync(home, {recursive: true});
}
