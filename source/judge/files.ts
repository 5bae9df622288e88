// Both files quote notes, so they live in the KB's cache folder, which a purge erases.
import path from 'node:path';
import {kbCacheFolder} from '../support/user-folders.ts';

export const judgeFolder = 'judge';

export const answersName = 'answers.jsonl';

export function answersFile(root: string): string {
	return path.join(kbCacheFolder(root), judgeFolder, answersName);
}

export function logFile(root: string): string {
	return path.join(kbCacheFolder(root), judgeFolder, 'calls.jsonl');
}
