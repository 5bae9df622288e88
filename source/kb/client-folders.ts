// Tells the folders that a coding agent keeps for itself from any other folder of notes.
import fs from 'node:fs';
import path from 'node:path';
import {isPlainObject} from '../support/collections.ts';
import {ancestorsOf, holdsExactly, isFolder, isInside, realOrResolved} from '../support/files.ts';
import {claudeFolder, codexMemoryFolder, expandHome} from '../support/user-folders.ts';

/** Whether a real path lies where Claude Code keeps the memory of a project or a subagent. */
export function isClaudeMemory(folder: string): boolean {
	const config = realOrResolved(claudeFolder());
	const above = ancestorsOf(folder);
	const configs = [config, ...above.filter(each => path.basename(each) === '.claude')];
	const isInConfig = configs.some(each =>
		/^(projects\/[^/]+\/memory|agent-memory[^/]*)(\/|$)/.test(path.relative(each, folder).replaceAll(path.sep, '/')),
	);
	if (isInConfig) return true;

	// A clone's settings are heard here, since all that they can do is make dream more careful with that clone.
	const settings = [config, ...above.map(each => path.join(each, '.claude'))].flatMap(each =>
		['settings.json', 'settings.local.json'].map(name => path.join(each, name)),
	);
	const symlinked = listProjects(config).map(project => path.join(project, 'memory'));
	return [...settings.flatMap(readMemorySetting), ...symlinked].some(each => isInside(realOrResolved(each), folder));
}

/** Whether a folder is Codex's memory. Another agent's note may be called `memory_summary.md` too, so that alone is no proof. */
export function isCodexMemory(root: string): boolean {
	if (root === realOrResolved(codexMemoryFolder())) return true;
	const has = (name: string): boolean => holdsExactly(root, name);
	return (
		has('memory_summary.md') &&
		(isFolder(path.join(root, 'rollout_summaries')) ||
			has('raw_memories.md') ||
			/^v\d+\r?\n/.test(readOrEmpty(path.join(root, 'memory_summary.md'))))
	);
}

function listProjects(config: string): string[] {
	try {
		return fs.readdirSync(path.join(config, 'projects')).map(name => path.join(config, 'projects', name));
	} catch {
		return [];
	}
}

/** As in Claude Code, a relative path counts for nothing, and nor does a file that is not JSON. */
function readMemorySetting(file: string): string[] {
	try {
		const settings: unknown = JSON.parse(readOrEmpty(file));
		const folder = isPlainObject(settings) ? settings.autoMemoryDirectory : undefined;
		return typeof folder === 'string' ? [expandHome(folder)].filter(each => path.isAbsolute(each)) : [];
	} catch {
		return [];
	}
}

export function readOrEmpty(file: string): string {
	try {
		return fs.statSync(file).isFile() ? new TextDecoder().decode(fs.readFileSync(file)) : '';
	} catch {
		return '';
	}
}
