// Finds the files that an agent reads at its start, and that may import or link to a KB's notes.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {unique} from '../support/collections.ts';
import {ancestorsOf, isFolder, realOrResolved} from '../support/files.ts';
import {claudeFolder, codexFolder, expandHome} from '../support/user-folders.ts';
import {Walker} from './walk.ts';

const projectFiles = [
	...['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md', 'AGENTS.md', 'AGENTS.override.md', 'GEMINI.md'],
	'.github/copilot-instructions.md',
];

/** The instruction files of a project's folder and of each folder above it, as absolute paths. */
export function findProjectInstructions(folder: string): string[] {
	return ancestorsOf(folder).flatMap(each => [
		...projectFiles.map(name => path.join(each, name)).filter(file => fs.existsSync(file)),
		...rulesIn(each, '.claude/rules/'),
		...rulesIn(each, '.cursor/rules/'),
	]);
}

/** The instruction files that hold in all of this user's projects. */
export function findUserInstructions(): string[] {
	const files = [
		path.join(realOrResolved(claudeFolder()), 'CLAUDE.md'),
		path.join(codexFolder(), 'AGENTS.md'),
		path.join(codexFolder(), 'AGENTS.override.md'),
		path.join(realOrResolved(os.homedir()), '.gemini', 'GEMINI.md'),
	];
	return [...files.filter(file => fs.existsSync(file)), ...rulesIn(realOrResolved(claudeFolder()), 'rules/')];
}

export function isInstructionFile(file: string): boolean {
	return projectFiles.includes(path.basename(file));
}

/** The absolute path that an import in a file leads to. */
export function importedPath(file: string, target: string): string {
	return path.resolve(path.dirname(file), expandHome(target));
}

/** The projects whose memory Claude Code keeps at `projects/<slug>/memory`. Several paths can give one slug. */
export function findProjectsOfMemory(root: string): string[] {
	const parts = path.relative(realOrResolved(claudeFolder()), root).split(path.sep);
	const [projects, slug = '', memory] = parts;
	return projects === 'projects' && memory === 'memory' ? unique(foldersWithSlug(path.parse(root).root, slug)) : [];
}

function foldersWithSlug(folder: string, slug: string): string[] {
	const own = [folder, folder.normalize('NFC')].map(form => form.replace(/[^A-Za-z0-9]/g, '-'));
	if (own.includes(slug)) return isFolder(folder) ? [realOrResolved(folder)] : [];
	if (!own.some(start => slug.startsWith(start))) return [];
	try {
		return fs.readdirSync(folder).flatMap(name => foldersWithSlug(path.join(folder, name), slug));
	} catch {
		// A file, or a folder that is not this user's.
		return [];
	}
}

function rulesIn(folder: string, rules: string): string[] {
	const listed = new Walker(folder).list(rules);
	return listed.filter(file => /\.mdc?$/.test(file.path)).map(file => path.join(folder, file.path));
}
