// The instruction files that are read with a KB. They are in a draft, and so can be corrected, only if it is the repository's.

import os from 'node:os';
import path from 'node:path';
import type {Note} from '../note/note.ts';
import {maskCopiesFrom} from '../secrets/files.ts';
import {isInside, realOrResolved} from '../support/files.ts';
import {memoize} from '../support/memoize.ts';
import type {Draft} from './draft.ts';
import {isInstructionFile} from './instruction-files.ts';
import type {Kb} from './kb.ts';
import {outsideOf} from './outside.ts';
import {filesOf, type Instructions, readInstructions} from './read-instructions.ts';

/** The top of the repository that a KB belongs to. */
function projectOfKb(kb: Kb): string | undefined {
	return kb.project ?? outsideOf(kb).projects()[0];
}

// A pass copies its `Kb` for each new decision, and the copies share their surroundings.
const cacheOf = memoize((_surroundings: Kb['surroundings']): {instructions?: Instructions} => ({}));

/** As they were on disk at the first call. A KB that belongs to no repository has none. */
export function instructionsOf(kb: Kb): Instructions {
	const cache = cacheOf(kb.surroundings);
	if (!cache.instructions) {
		const project = projectOfKb(kb);
		cache.instructions = project === undefined ? {entries: [], findings: []} : readInstructions(kb.root, project);
		maskCopiesFrom(filesOf(cache.instructions.entries));
	}
	return cache.instructions;
}

/** Each instruction file once. A note or an index that one of them imports stays what it is, and is left out. */
export const instructionFilesOf = memoize((draft: Draft): Note[] =>
	filesOf(instructionsOf(draft.kb).entries).flatMap(file => {
		const loaded = draft.byOrigin(file.path);
		if (!loaded) return draft.removed.has(file.path) ? [] : file;
		return loaded.role === 'instruction' ? loaded : loaded.role === 'document' ? file : [];
	}),
);

/** A KB's own folder may hold one too, which was loaded as a document. */
export function isInstruction(draft: Draft, {role, path}: Note): boolean {
	if (role !== 'document') return role === 'instruction';
	return isInstructionFile(path) || instructionFilesOf(draft).some(file => file.path === path);
}

/** A file's name as a person knows it: from the top of the repository, or else from the home folder. */
export function nameInProject(kb: Kb, file: Note): string {
	const absolute = path.join(kb.root, file.path);
	const [project, home] = [projectOfKb(kb) ?? kb.root, realOrResolved(os.homedir())];
	if (project !== home && isInside(project, absolute)) return path.relative(project, absolute);
	return isInside(home, absolute) ? path.join('~', path.relative(home, absolute)) : absolute;
}

/** Whether a rule holds for all files, as against one that is loaded when the agent touches certain ones. */
export function isAlwaysLoaded({path, frontmatter}: Note): boolean {
	const field = (key: string): unknown => frontmatter?.entries.find(entry => entry.key === key)?.value;
	return path.endsWith('.mdc') ? String(field('alwaysApply')) === 'true' : !field('paths');
}
