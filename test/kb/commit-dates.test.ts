import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {withCommitDates} from '../../source/kb/commit-dates.ts';
import {loadKb} from '../../source/kb/load.ts';
import {daysAgo, scratchFolder, today, writeFolder} from '../support/folders.ts';

function commit(top, files, day) {
	writeFolder(files, top);
	const git = (...args) =>
		execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {cwd: top});
	git('init', '-q');
	git('add', '-A');
	git('commit', '-qm', 'notes', `--date=${day}T12:00:00`);
}

const load = root => withCommitDates(loadKb(root));
const datesIn = async root => Object.fromEntries((await load(root)).notes.map(note => [note.path, note.lastChanged]));

test('only a tracked, unmodified note with no date goes by its last commit', async () => {
	const top = scratchFolder();
	const dated = `---\ncreated: ${daysAgo(7)}\n---\nD.\n`;
	commit(
		top,
		{'kb/ö ld.md': 'A.\n', 'kb/twice.md': 'B.\n', 'kb/edited.md': 'C.\n', 'kb/dated.md': dated, 'kb/crlf.md': 'E.\n'},
		daysAgo(300),
	);
	commit(top, {'kb/twice.md': 'B again.\n'}, daysAgo(20));
	writeFolder({'kb/edited.md': 'C again.\n', 'kb/new.md': 'F.\n', 'kb/crlf.md': 'E.\r\n'}, top);
	expect(await datesIn(path.join(top, 'kb'))).toEqual({
		'ö ld.md': daysAgo(300),
		'crlf.md': daysAgo(300),
		'twice.md': daysAgo(20),
		'dated.md': daysAgo(7),
		'edited.md': today,
		'new.md': today,
	});
});

test('a note keeps its age when housekeeping keeps its mtime, even once that is committed', async () => {
	const top = scratchFolder();
	commit(top, {'a.md': 'A.\n'}, daysAgo(300));
	const mtime = new Date((await load(top)).notes[0].mtime);
	writeFolder({'a.md': 'A, tidied.\n'}, top);
	fs.utimesSync(path.join(top, 'a.md'), mtime, mtime);
	commit(top, {}, today);
	expect(await datesIn(top)).toEqual({'a.md': daysAgo(300)});
});
