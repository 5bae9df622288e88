import fs from 'node:fs';
import path from 'node:path';
import {Walker} from '../kb/walk.ts';
import {readGit} from '../support/git.ts';

/** The code that a KB is about. Paths are relative to its top, with forward slashes. */
export type Repository = {
	readonly files: readonly string[];
	/** What git remembers of files that have gone: each old path, with its new one if it was renamed. */
	readonly gone: ReadonlyMap<string, string | undefined>;
	/** Ignored and generated files are on disk without being listed. */
	readonly has: (relative: string) => boolean;
};

const maxCommits = 2000;

export async function readRepository(root: string): Promise<Repository> {
	const [listed, log] = await Promise.all([
		readGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
		readGit(root, [
			'log',
			`--max-count=${maxCommits}`,
			'--diff-filter=DR',
			'--find-renames',
			'--name-status',
			'--relative',
			'--format=',
			'-z',
		]),
	]);
	const has = (relative: string): boolean => fs.existsSync(path.join(root, relative));
	const files = listed ? listed.split('\0').filter(Boolean) : new Walker(root).list('').map(file => file.path);
	return {files, gone: goneFiles(log?.split('\0') ?? []), has};
}

/** The log is newest first, so the first word on a path is the last thing that happened to it. */
function goneFiles(fields: readonly string[]): Map<string, string | undefined> {
	const gone = new Map<string, string | undefined>();
	for (let index = 0; index < fields.length; index += 2) {
		const from = fields[index + 1] ?? '';
		const to = fields[index]?.trim().startsWith('R') ? fields[++index + 1] : undefined;
		if (!gone.has(from)) gone.set(from, to !== undefined && gone.has(to) ? gone.get(to) : to);
	}
	return gone;
}
