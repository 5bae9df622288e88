// Blames every line of many files in one call. `git blame` takes one file a call, and runs its clean filter.

import type {History} from './history.ts';
import {maxCommits, plainLog} from './log.ts';

/** Gives the id of the commit that wrote a line of a file, if any did. */
type Blame = (path: string, line: string) => string | undefined;

type DiffLine = {readonly path: string; readonly text: string; readonly isAdded: boolean};

const patchFormat = ['--patch', '--unified=0', '--no-prefix', '--submodule=short', '--format=%x00%H'];

/** A line that is only spaced otherwise, or moved within these paths, keeps its commit. */
export async function blameLines(history: History, paths: readonly string[]): Promise<Blame> {
	const log = ['-c', 'core.quotePath=false', ...plainLog, `--max-count=${maxCommits}`, '--reverse', ...patchFormat];
	const output = paths.length === 0 ? '' : await history.read([...log, history.head, '--', ...paths]);
	const commits = new Map<string, string>();
	for (const patch of output.split('\0')) {
		const id = patch.slice(0, patch.indexOf('\n'));
		const lines = linesOf(patch);
		const removed = new Map(
			lines.flatMap(({path, text, isAdded}) => (isAdded ? [] : [[text, commits.get(`${path}\0${text}`)] as const])),
		);
		for (const {path, text, isAdded} of lines) if (isAdded) commits.set(`${path}\0${text}`, removed.get(text) ?? id);
	}
	return (path, line) => commits.get(`${path}\0${withoutSpace(line)}`);
}

function linesOf(patch: string): DiffLine[] {
	return patch.split('\ndiff --git ').flatMap(file => {
		const start = file.indexOf('\n@@');
		const path = /^(?:---|\+\+\+) (?!\/dev\/null)([^\t\n]+)/m.exec(file.slice(0, Math.max(0, start)))?.[1];
		if (path === undefined) return [];
		return file
			.slice(start)
			.split('\n')
			.flatMap(line => (/^[+-]/.test(line) ? {path, text: withoutSpace(line.slice(1)), isAdded: line[0] === '+'} : []));
	});
}

function withoutSpace(line: string): string {
	return line.replace(/\s+/g, '');
}
