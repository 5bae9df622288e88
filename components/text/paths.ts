import os from 'node:os';
import path from 'node:path';
import {isInside} from '../../source/support/files.ts';

/** A folder as a person would type it. */
export function homeRelative(folder: string): string {
	return path.isAbsolute(folder) && isInside(os.homedir(), folder)
		? path.join('~', path.relative(os.homedir(), folder))
		: folder;
}
