// Where Claude Code keeps its memory, worked out the way that it does.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {isPlainObject} from '../../support/collections.ts';
import {isFolder, leadsInside, listIfPresent} from '../../support/files.ts';
import {claudeFolder, expandHome} from '../../support/user-folders.ts';
import {type Project, rootsOf} from '../project.ts';

const maxSlugLength = 200;

/** The folder of a project's auto-memory, whether or not it exists yet. */
export function memoryFolderOf(project: Project): string {
	const given = (process.env.CLAUDE_CONFIG_DIR && process.env.CLAUDE_CODE_PROJECT_DIR_NAME) || '';
	return configuredFolderOf(project) ?? (/^[\w-]{1,64}$/.test(given) ? memoryNamed(given) : memoryByPath(project.main));
}

/** Earlier versions of Claude Code did not compose a path. */
function memoryByPath(folder: string): string {
	const [composed, asStored] = [memoryNamed(slugOf(compose(folder))), memoryNamed(slugOf(folder))];
	const holdsAnything = (memory: string): boolean => listIfPresent(memory).length > 0;
	return composed === asStored || holdsAnything(composed) || !holdsAnything(asStored) ? composed : asStored;
}

/** macOS may store accents apart from their letters, and there alone Claude Code joins them. */
function compose(folder: string): string {
	return process.platform === 'darwin' ? folder.normalize('NFC') : folder;
}

function memoryNamed(name: string): string {
	return path.join(claudeFolder(), 'projects', name, 'memory');
}

/** Whether the user has turned auto-memory off for the project. A clone may turn it off too, and back on only if trusted. */
export function isMemoryOff(project: Project): boolean {
	const variable = process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY?.trim() ?? '';
	if (/^(1|true|yes|on)$/i.test(variable)) return true;
	if (/^(0|false|no|off)$/i.test(variable)) return false;
	const values = [
		...projectSettings(project, 'autoMemoryEnabled').filter(value => value === false || isTrustedInClaude(project)),
		userSetting('autoMemoryEnabled'),
	];
	return values.find(value => typeof value === 'boolean') === false;
}

/** Whether the user has accepted Claude Code's trust dialog for the project. */
export function isTrustedInClaude(project: Project): boolean {
	const projects = valueIn(path.join(process.env.CLAUDE_CONFIG_DIR || os.homedir(), '.claude.json'), 'projects');
	const keys = rootsOf(project).flatMap(root => [root, compose(root)]);
	const entries = keys.map(key => isPlainObject(projects) && projects[key.replaceAll(path.sep, '/')]);
	return entries.some(entry => isPlainObject(entry) && entry.hasTrustDialogAccepted === true);
}

/** The memory of each subagent that has one. */
export function subagentFoldersOf({checkout}: Project): {inProject: string[]; ofUser: string[]} {
	const foldersIn = (parent: string): string[] =>
		listIfPresent(parent)
			.map(name => path.join(parent, name))
			.filter(isFolder);
	return {
		inProject: ['agent-memory', 'agent-memory-local'].flatMap(name => foldersIn(path.join(checkout, '.claude', name))),
		ofUser: foldersIn(path.join(claudeFolder(), 'agent-memory')),
	};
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
	if (slug.length <= maxSlugLength) return slug;
	let hash = 0;
	for (let index = 0; index < folder.length; index++) hash = (Math.imul(hash, 31) + folder.charCodeAt(index)) | 0;
	return `${slug.slice(0, maxSlugLength)}-${Math.abs(hash).toString(36)}`;
}

/** A project may be a stranger's clone, so until it is trusted its settings choose no folder outside it. */
function configuredFolderOf(project: Project): string | undefined {
	const mayChoose = (folder: string): boolean =>
		[project.checkout, project.main].some(top => leadsInside(top, folder)) || isTrustedInClaude(project);
	const [chosen] = [
		...projectSettings(project, 'autoMemoryDirectory').flatMap(asFolder).filter(mayChoose),
		...asFolder(userSetting('autoMemoryDirectory')),
	];
	return chosen;
}

/** A relative path counts for nothing. */
function asFolder(value: unknown): string[] {
	const folder = typeof value === 'string' ? expandHome(value) : '';
	return path.isAbsolute(folder) ? [path.resolve(folder)] : [];
}

/** The local settings, which a clone can bring too, and then the shared ones of the folder where Claude Code starts. */
function projectSettings(project: Project, key: string): unknown[] {
	return [
		...rootsOf(project).map(folder => path.join(folder, '.claude', 'settings.local.json')),
		path.join(project.cwd, '.claude', 'settings.json'),
	].map(file => valueIn(file, key));
}

function userSetting(key: string): unknown {
	return valueIn(path.join(claudeFolder(), 'settings.json'), key);
}

function valueIn(file: string, key: string): unknown {
	try {
		// A clone's symlink may lead to a device that never ends.
		if (!fs.statSync(file).isFile()) return undefined;
		const settings: unknown = JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\ufeff/, ''));
		return isPlainObject(settings) ? settings[key] : undefined;
	} catch {
		// Claude Code also goes on without a settings file that it cannot read.
		return undefined;
	}
}
