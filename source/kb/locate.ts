import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {describeCause, UsageError} from '../support/errors.ts';
import {isFolder, realPath} from '../support/files.ts';
import {shellQuote, wordSet} from '../support/text.ts';

const manifests = wordSet(
	'package.json Cargo.toml go.mod pyproject.toml setup.py pom.xml build.gradle build.gradle.kts Gemfile composer.json CMakeLists.txt mix.exs Package.swift',
);
const sourceFile = /^(src|lib|Makefile|Dockerfile)$|\.([cm]?[jt]sx?|py|rs|go|java|kt|rb|php|c|cc|cpp|cs|swift)$/;
const skippedFolders = wordSet('node_modules .git .cache .npm .cargo .rustup .venv target vendor Library');

/**
 * The real path of a markdown file, or of a folder that is fit to be a KB. Every README of a home folder or code repository would pass for a
 * note, so those are refused unless the user has said what the layout is, or the command knows what to make of a repository.
 */
export function locateKb(typed: string, {isForced = false, takesRepository = false} = {}): string {
	const root = realPathOf(typed);
	if (isMarkdownFile(root)) return root;
	if (!isFolder(root))
		throw new UsageError(`${typed} is a file, not a folder of notes or a markdown memory`, suggest(path.dirname(root)));
	const names = namesIn(root);
	if (isForced) return root;

	if (isHome(root) && !isMarked(root, names))
		throw new UsageError(`${typed} is your home folder, not a folder of notes`, suggest(root));
	if (!takesRepository && isRepository(root))
		throw new UsageError(`${typed} is a code repository with no MEMORY.md, DREAM.md or memory/`, suggest(root));
	return root;
}

export function isMarkdownFile(typed: string): boolean {
	return /\.(md|mdc|markdown)$/i.test(typed) && fs.statSync(typed, {throwIfNoEntry: false})?.isFile() === true;
}

/** The folder that has a KB's `.dream/`: the KB itself, or the one around its file. */
export function rootOf(kbPath: string): string {
	return splitKbPath(kbPath).root;
}

export function splitKbPath(kbPath: string): {root: string; file?: string} {
	return isMarkdownFile(kbPath) ? {root: path.dirname(kbPath), file: path.basename(kbPath)} : {root: kbPath};
}

/** Whether a folder holds code, and nothing that marks it as a KB. */
export function isRepository(root: string): boolean {
	if (isMarkdownFile(root)) return false;
	const names = namesIn(root);
	const isCode =
		names.some(name => manifests.has(name)) || (names.includes('.git') && names.some(name => sourceFile.test(name)));
	return isCode && !isMarked(root, names);
}

function isMarked(root: string, names: readonly string[]): boolean {
	return names.some(
		name => name === 'MEMORY.md' || name === 'DREAM.md' || (name === 'memory' && isFolder(path.join(root, name))),
	);
}

/** The folders under `folder` that have an index or house rules of their own. The search is shallow and bounded. */
function findMemoryFoldersIn(folder: string): string[] {
	const found: string[] = [];
	const waiting = [{folder, depth: 0}];
	for (const {folder: current, depth} of waiting) {
		const entries = entriesIn(current);
		const holdsNotes =
			/^(agent-)?memory$/.test(path.basename(current)) && entries.some(({name}) => name.endsWith('.md'));
		if (holdsNotes || entries.some(({name}) => name === 'MEMORY.md' || name === 'DREAM.md')) found.push(current);
		else if (depth < 4 && waiting.length < 5000) {
			const subfolders = entries.filter(entry => entry.isDirectory() && !skippedFolders.has(entry.name));
			waiting.push(...subfolders.slice(0, 500).map(({name}) => ({folder: path.join(current, name), depth: depth + 1})));
		}
	}
	return found.sort();
}

function suggest(folder: string): string {
	const found = findMemoryFoldersIn(folder).slice(0, 10);
	if (found.length === 0) return 'Give the folder that holds the notes, or pass --layout to use this one as it is.';
	return `Memory folders found there:\n${found.map(memory => `  dream ${shellQuote(memory)}`).join('\n')}`;
}

function realPathOf(typed: string): string {
	try {
		return realPath(typed);
	} catch (error) {
		throw new UsageError(
			`${typed} cannot be opened: ${describeCause(error)}`,
			'Check the path, or try dream on a sample: dream demo',
		);
	}
}

function namesIn(root: string): string[] {
	try {
		return fs.readdirSync(root);
	} catch (error) {
		throw new UsageError(`${root} cannot be read: ${describeCause(error)}`, 'Check its permissions.');
	}
}

function entriesIn(folder: string): fs.Dirent[] {
	try {
		return fs.readdirSync(folder, {withFileTypes: true});
	} catch {
		return [];
	}
}

function isHome(root: string): boolean {
	return root === path.parse(root).root || (isFolder(os.homedir()) && root === realPath(os.homedir()));
}
