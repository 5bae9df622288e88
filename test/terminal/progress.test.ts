import {expect, test} from 'vitest';
import {makeLongNotes} from '../bench/make-long-notes.mjs';
import {scratchFolder} from '../support/folders.ts';
import {dream} from '../support/run-dream.ts';
import {inTerminal} from '../support/terminal.ts';

test('a long pass says what it is busy with, on a terminal only, and leaves no trace of that', async () => {
	const kb = makeLongNotes(scratchFolder(), 1000);
	const session = inTerminal(['--dry-run', '--offline', kb]);
	expect(await session.exit()).toBe(0);
	expect(session.output()).toMatch(/Planning: \w+…/);
	expect(session.scrollback()).not.toMatch(/Planning|Checking/);
	expect((await dream(['--dry-run', '--offline', kb])).stderr).not.toMatch(/Planning|Checking/);
});
