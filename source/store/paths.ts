import fs from 'node:fs';
import path from 'node:path';
import {DreamError} from '../support/errors.ts';
import {ancestorsOf, isInside, realPath} from '../support/files.ts';

export const ownFolder = '.dream';
export const historyFolder = '.dream/history';
export const journalPath = '.dream/history/journal.jsonl';
export const committedPath = '.dream/history/committed.jsonl';
export const originalsFolder = '.dream/history/originals';

/**
 * The absolute path of a file that may be written. Names come from notes, journals and history, which a stranger may
 * have made, so each is checked here: it stays in the KB, through no symlink that leaves it, and out of `.git`.
 */
export function writablePath(root: string, relative: string): string {
	const file = path.join(root, relative);
	if (
		!isPlainRelativePath(relative) ||
		!staysInside(root, file) ||
		fs.lstatSync(file, {throwIfNoEntry: false})?.isSymbolicLink()
	) {
		throw new DreamError(`${relative} is a symlink or lies outside the KB, so dream will not write it`, {
			hint: `Replace the link with a real file or folder. If an entry in ${historyFolder} names it, move that entry away.`,
		});
	}
	return file;
}

export function runFile(root: string, id: string): string {
	return writablePath(root, `${historyFolder}/${id}.jsonl`);
}

function isPlainRelativePath(relative: string): boolean {
	const segments = relative.split(/[/\\]/);
	return !/^[a-z]:[/\\]|\0/i.test(relative) && segments.every(name => !['', '.', '..'].includes(name) && !isGit(name));
}

/** Judged by where the nearest existing folder really is, since a link inside the KB can lead into `.git` too. */
function staysInside(root: string, file: string): boolean {
	const existing = ancestorsOf(path.dirname(file)).find(folder => fs.lstatSync(folder, {throwIfNoEntry: false}));
	if (existing === undefined || !fs.existsSync(existing)) return false;
	const real = realPath(existing);
	return isInside(root, real) && !path.relative(root, real).split(path.sep).some(isGit);
}

/** With the other spellings that Windows and macOS take for it. */
function isGit(name: string): boolean {
	return /^(\.git|git~1)[. ]*(:|$)/i.test(name.replace(/\p{Cf}/gu, ''));
}
