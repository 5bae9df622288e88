import fs from 'node:fs';
import path from 'node:path';
import {DreamError} from '../support/errors.ts';
import {ancestorsOf, isInside} from '../support/files.ts';

export const ownFolder = '.dream';
export const historyFolder = '.dream/history';
export const journalPath = '.dream/history/journal.jsonl';
export const originalsFolder = '.dream/history/originals';

/**
 * The absolute path of a file that may be written. Names come from notes, journals and history, which a stranger may
 * have made, so each is checked here: it stays in the KB, through no symlink that leaves it, and out of `.git`.
 */
export function writablePath(root: string, relative: string): string {
	const file = path.join(root, relative);
	const segments = relative.split(/[/\\]/);
	const isPlain =
		!path.isAbsolute(relative) && segments.every(segment => !['', '.', '..', '.git'].includes(segment.toLowerCase()));
	const existing = ancestorsOf(path.dirname(file)).find(folder => fs.lstatSync(folder, {throwIfNoEntry: false}));
	const staysInside =
		isPlain && existing !== undefined && fs.existsSync(existing) && isInside(root, fs.realpathSync(existing));
	if (!staysInside || fs.lstatSync(file, {throwIfNoEntry: false})?.isSymbolicLink()) {
		throw new DreamError(`${relative} is a symlink or lies outside the KB, so dream will not write it`, {
			hint: 'Replace the link with a real file or folder.',
		});
	}
	return file;
}
