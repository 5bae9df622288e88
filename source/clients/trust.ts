// A project may be a stranger's clone, whose symlinks could otherwise send any file of the user's to a model.
import os from 'node:os';
import path from 'node:path';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {leadsInside, realOrResolved} from '../support/files.ts';
import {isTrustedInClaude} from './claude/folders.ts';
import {isTrustedInCodex} from './codex/folders.ts';
import type {Project} from './project.ts';

/** The KB as an agent may see it, and the paths that were left out. */
export type View = {readonly draft: Draft; readonly hidden: ReadonlySet<string>};

/** Whether a path in a project may be followed: it stays inside, or the user trusts the project in a client. */
export function mayFollow(project: Project, file: string): boolean {
	return (
		leadsInside(project.checkout, file) ||
		project.checkout === realOrResolved(os.homedir()) ||
		isTrustedInClaude(project) ||
		isTrustedInCodex(project)
	);
}

/** Leaves out each symlinked file whose absolute path `isAllowed` turns down. */
export function hideLinkedFiles(loaded: Draft, isAllowed: (file: string) => boolean): View {
	const {kb} = loaded;
	const isHidden = (note: Note): boolean => note.unwritable !== undefined && !isAllowed(path.join(kb.root, note.path));
	const hidden = new Set([...loaded.files.values()].filter(isHidden).map(note => note.path));
	if (hidden.size === 0) return {draft: loaded, hidden};

	const settings = hidden.has('DREAM.md') ? {...kb.settings, houseStyle: undefined} : kb.settings;
	const draft = loaded.with({
		kb: {...kb, settings, otherPaths: new Set([...kb.otherPaths, ...hidden])},
		files: new Map([...loaded.files].filter(([name]) => !hidden.has(name))),
	});
	return {draft, hidden};
}
