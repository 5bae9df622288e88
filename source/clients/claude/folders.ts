// Where Claude Code keeps its memory, worked out the way that it does.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {isRecord, unique} from '../../support/collections.ts';
import {isFolder, listIfPresent} from '../../support/files.ts';
import {expandHome} from '../../support/user-folders.ts';
import type {Project} from '../repository.ts';

const longestSlug = 200;

export function claudeFolder(): string {
	return path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'));
}

/** The folder of a project's auto-memory, whether or not it exists yet. */
export function memoryFolderOf(project: Project): string {
	const name = (process.env.CLAUDE_CONFIG_DIR && process.env.CLAUDE_CODE_PROJECT_DIR_NAME) || slugOf(project.main);
	return configuredFolderOf(project) ?? path.join(claudeFolder(), 'projects', name, 'memory');
}

/** The memory of each subagent that has one, the project's before the user's. */
export function subagentFoldersOf({checkout}: Project): string[] {
	const parents = [
		path.join(checkout, '.claude', 'agent-memory'),
		path.join(checkout, '.claude', 'agent-memory-local'),
		path.join(claudeFolder(), 'agent-memory'),
	];
	return parents.flatMap(parent => listIfPresent(parent).map(name => path.join(parent, name))).filter(isFolder);
}

/** The auto-memory of every project that this user has opened. */
export function allMemoryFolders(): string[] {
	const projects = path.join(claudeFolder(), 'projects');
	return listIfPresent(projects)
		.map(name => path.join(projects, name, 'memory'))
		.filter(isFolder);
}

/** Both steps work on UTF-16 units, so an emoji gives two hyphens. */
export function slugOf(folder: string): string {
	const slug = folder.replace(/[^A-Za-z0-9]/g, '-');
	if (slug.length <= longestSlug) return slug;
	let hash = 0;
	for (let index = 0; index < folder.length; index++) hash = (Math.imul(hash, 31) + folder.charCodeAt(index)) | 0;
	return `${slug.slice(0, longestSlug)}-${Math.abs(hash).toString(36)}`;
}

/** Local settings come before the project's, and those before the user's. A relative path counts for nothing. */
function configuredFolderOf({cwd, checkout, main}: Project): string | undefined {
	const files = [
		...unique([cwd, checkout, main]).map(folder => path.join(folder, '.claude', 'settings.local.json')),
		...unique([cwd, checkout]).map(folder => path.join(folder, '.claude', 'settings.json')),
		path.join(claudeFolder(), 'settings.json'),
	];
	return files
		.map(file => expandHome(memorySettingIn(file) ?? ''))
		.filter(folder => path.isAbsolute(folder))
		.map(folder => path.resolve(folder))[0];
}

function memorySettingIn(file: string): string | undefined {
	try {
		const settings: unknown = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\ufeff/, ''));
		const folder = isRecord(settings) ? settings.autoMemoryDirectory : undefined;
		return typeof folder === 'string' ? folder : undefined;
	} catch {
		// Claude Code also goes on without a settings file that it cannot read.
		return undefined;
	}
}
