import os from 'node:os';
import path from 'node:path';
import envPaths from 'env-paths';
import {digest} from './hash.ts';

/** Where dream keeps this user's config, caches and logs, following each platform's convention. */
export function userFolders(): {readonly config: string; readonly cache: string; readonly state: string} {
	const {config, cache, log} = envPaths('dream', {suffix: ''});
	return {config, cache, state: log};
}

/** For an install's receipts and backups. On macOS the state folder is among the logs, which cleaners empty. */
export function lastingStateFolder(): string {
	return process.platform === 'darwin' ? envPaths('dream', {suffix: ''}).data : userFolders().state;
}

/** Anything derived from a KB's text is cached here and nowhere else, so that a purge can erase it. */
export function kbCacheFolder(root: string): string {
	return path.join(kbCachesFolder(), digest(root));
}

export function kbCachesFolder(): string {
	return path.join(userFolders().cache, 'kb');
}

/** Opens the name of a folder in a KB's cache that holds a text being edited. */
export const editPrefix = 'edit-';

/** What the passes that a hook starts have printed. */
export function backgroundLog(): string {
	return path.join(userFolders().state, 'background.log');
}

/** The restore packets of all sessions. */
export function packetsFolder(): string {
	return path.join(userFolders().state, 'packets');
}

export function claudeFolder(): string {
	return path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'));
}

export function codexFolder(): string {
	return path.resolve(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'));
}

/** Codex writes this folder itself, for all projects together. */
export function codexMemoryFolder(): string {
	return path.join(codexFolder(), 'memories');
}

export function expandHome(typed: string): string {
	return /^~([/\\]|$)/.test(typed) ? path.join(os.homedir(), typed.slice(1)) : typed;
}
