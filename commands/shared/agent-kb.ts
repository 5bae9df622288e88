// The KB of a command that an agent runs, where there is never anybody to ask.
import fs from 'node:fs';
import {claudeFolder, memoryFolderOf} from '../../source/clients/claude/folders.ts';
import {kbsNear} from '../../source/clients/known-kbs.ts';
import {projectOf} from '../../source/clients/repository.ts';
import {locateKb} from '../../source/kb/locate.ts';
import {readUserConfig, userConfigPath} from '../../source/kb/user-config.ts';
import {UsageError} from '../../source/support/errors.ts';
import {isFolder} from '../../source/support/files.ts';
import {givenKb} from './choose-kb.ts';
import type {KbFlags} from './flags.ts';

export type KbRequest = KbFlags & {
	readonly path?: string;
	/** Where the agent works. */
	readonly cwd: string;
	/** Whether a project that has no memory yet may be given Claude Code's folder. */
	readonly mayCreate?: boolean;
};

/** The KB that the user named, else the known one nearest to `cwd`, else the global one. */
export async function agentKb({path, cwd, mayCreate, ...flags}: KbRequest): Promise<string> {
	const found =
		(await givenKb(path, flags)) ??
		nearestKb(cwd) ??
		readUserConfig().global ??
		(mayCreate ? createClaudeMemory(cwd) : undefined);
	if (found !== undefined) return locateKb(found, {isForced: flags.layout !== undefined});
	throw new UsageError(
		`No KB is known for ${cwd}`,
		`Give its path, set KB_DIR, or add "global: <folder>" to ${userConfigPath()}.`,
	);
}

export function nearestKb(cwd: string): string | undefined {
	return kbsNear(projectOf(cwd))[0]?.path;
}

function createClaudeMemory(cwd: string): string | undefined {
	if (!isFolder(claudeFolder()) || process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY === '1') return undefined;
	const folder = memoryFolderOf(projectOf(cwd));
	fs.mkdirSync(folder, {recursive: true});
	return folder;
}
