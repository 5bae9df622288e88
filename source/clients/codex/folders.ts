import fs from 'node:fs';
import path from 'node:path';
import {parse} from 'smol-toml';
import {isPlainObject} from '../../support/collections.ts';
import {codexFolder} from '../../support/user-folders.ts';
import {type Project, rootsOf} from '../project.ts';

export function codexConfigPath(): string {
	return path.join(codexFolder(), 'config.toml');
}

export function codexHooksPath(): string {
	return path.join(codexFolder(), 'hooks.json');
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
