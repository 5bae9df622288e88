import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {parse} from 'smol-toml';
import {isPlainObject} from '../../support/collections.ts';
import {type Project, rootsOf} from '../project.ts';

export function codexConfigPath(): string {
	return path.join(codexFolder(), 'config.toml');
}

export function codexHooksPath(): string {
	return path.join(codexFolder(), 'hooks.json');
}

/** Codex writes this folder itself, for all projects together. */
export function codexMemoryFolder(): string {
	return path.join(codexFolder(), 'memories');
}

export function isTrustedInCodex(project: Project): boolean {
	try {
		const {projects} = parse(fs.readFileSync(codexConfigPath(), 'utf8'));
		const entries = rootsOf(project).map((root): unknown => isPlainObject(projects) && projects[root]);
		return entries.some(entry => isPlainObject(entry) && entry.trust_level === 'trusted');
	} catch {
		return false;
	}
}

function codexFolder(): string {
	return path.resolve(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'));
}
