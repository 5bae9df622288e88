// The KB of a command that an agent runs, where there is never anybody to ask.

import fs from 'node:fs';
import {isMemoryOff, memoryFolderOf} from '../clients/claude/folders.ts';
import {kbsNear} from '../clients/known-kbs.ts';
import {projectOf} from '../clients/project.ts';
import {locateKb} from '../kb/locate.ts';
import {readUserConfig, userConfigPath} from '../kb/user-config.ts';
import {UsageError} from '../support/errors.ts';
import {isFolder, isInside, realOrResolved} from '../support/files.ts';
import {claudeFolder, codexMemoryFolder} from '../support/user-folders.ts';
import {givenKb} from './given-kb.ts';
import type {KbOptions} from './options.ts';

export type KbRequest = KbOptions & {
	readonly path?: string;
	/** Where the agent works. */
	readonly cwd: string;
	/** Whether something is to be put in it. `mayCreate` implies that. */
	readonly isForWriting?: boolean;
	/** Whether a project that has no memory yet may be given Claude Code's folder. */
	readonly mayCreate?: boolean;
};

/** The KB that the user named, else the known one nearest to `cwd`, else the global one. */
export async function agentKb({
	path,
	cwd,
	mayCreate,
	isForWriting = mayCreate,
	...options
}: KbRequest): Promise<string> {
	const found =
		(await givenKb(path, options)) ??
		(isForWriting ? nearestKbToWrite(cwd) : nearestKb(cwd)) ??
		readUserConfig().global ??
		(mayCreate ? createClaudeMemory(cwd) : undefined);
	if (found !== undefined) return locateKb(found, {isForced: options.layout !== undefined});
	throw new UsageError(
		`No KB is known for ${cwd}`,
		`Give its path, set KB_DIR, or add "global: <folder>" to ${userConfigPath()}.`,
	);
}

export function nearestKb(cwd: string): string | undefined {
	return kbsNear(projectOf(cwd))[0]?.path;
}

/** Codex's folder is its own to write, and a user who turned Claude Code's memory off wants nothing kept there. */
function nearestKbToWrite(cwd: string): string | undefined {
	const project = projectOf(cwd);
	const closed = [codexMemoryFolder(), ...(isMemoryOff(project) ? [memoryFolderOf(project)] : [])].map(realOrResolved);
	return kbsNear(project).find(kb => !closed.some(folder => isInside(folder, realOrResolved(kb.path))))?.path;
}

function createClaudeMemory(cwd: string): string | undefined {
	if (!isFolder(claudeFolder()) || isMemoryOff(projectOf(cwd))) return undefined;
	const folder = memoryFolderOf(projectOf(cwd));
	fs.mkdirSync(folder, {recursive: true});
	return folder;
}
