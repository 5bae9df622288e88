// The same notes may have been cached under another path, before a move or from a folder above, so every KB's cache is cleared.
import fs from 'node:fs';
import path from 'node:path';
import {answersWithout} from '../judge/answer-cache.ts';
import {answersName, judgeFolder} from '../judge/files.ts';
import {holdsWordsOf} from '../recall/holds-words.ts';
import {lineDatesName} from '../repository/line-dates.ts';
import {DreamError, describeCause, errorCode} from '../support/errors.ts';
import {isFolder, listIfPresent, readIfPresent, writePrivateFile} from '../support/files.ts';
import {parseJson} from '../support/text.ts';
import {backgroundLog, editPrefix, kbCacheFolder, kbCachesFolder, packetsFolder} from '../support/user-folders.ts';

export type Erased = {
	/** The KB whose cache goes whole. */
	readonly root?: string;
	readonly query?: string;
	readonly sentences?: readonly string[];
};

/** Erases the copies outside the KB. What cannot be rebuilt goes only where it has the words. One failure skips nothing else. */
export function purgeCopies({root, query = '', sentences = []}: Erased): void {
	// A model quotes a sentence in part, or rewords it.
	const half = (count: number): number => Math.max(3, count / 2);
	const tests = [holdsWordsOf(query), ...sentences.map(sentence => holdsWordsOf(sentence, half))];
	const holdsWords = (line: string): boolean => {
		const text = wordsIn(parseJson(line) ?? line);
		return tests.some(test => test(text));
	};
	const failures: string[] = [];
	const attempt = (file: string, erase: (file: string) => void): void => {
		try {
			erase(file);
		} catch (error) {
			// Nothing can be stored under a file.
			if (errorCode(error) !== 'ENOTDIR') failures.push(`${file} (${describeCause(error)})`);
		}
	};
	const inEach = (folder: string, erase: (file: string) => void): void =>
		attempt(folder, () => {
			for (const name of listIfPresent(folder)) attempt(path.join(folder, name), erase);
		});
	const sift = (file: string): void => {
		if (isFolder(file)) inEach(file, sift);
		else siftFile(file, holdsWords);
	};

	if (root !== undefined) attempt(kbCacheFolder(root), remove);
	inEach(kbCachesFolder(), cache =>
		inEach(cache, file => {
			const name = path.basename(file);
			if (name === judgeFolder || name.startsWith(editPrefix)) sift(file);
			// The dates of lines are kept by hash.
			else if (name !== lineDatesName) remove(file);
		}),
	);
	attempt(backgroundLog(), sift);
	// A packet belongs to no KB, and may hold the request that a note was made from, in other words.
	attempt(packetsFolder(), remove);
	if (failures.length === 0) return;
	throw new DreamError(`What was to be erased may still be in ${failures.join(' and ')}`, {
		hint: 'Delete that to finish.',
	});
}

function siftFile(file: string, holdsWords: (line: string) => boolean): void {
	const text = readIfPresent(file)?.toString() ?? '';
	if (!text.split('\n').some(holdsWords)) return;
	if (path.basename(file) === answersName) writePrivateFile(file, answersWithout(text, holdsWords));
	else remove(file);
}

/** The strings of a JSON value, without the names of its fields. */
function wordsIn(value: unknown): string {
	if (typeof value === 'object' && value !== null) return Object.values(value).map(wordsIn).join('\n');
	return typeof value === 'string' ? value : '';
}

function remove(file: string): void {
	fs.rmSync(file, {recursive: true, force: true});
}
