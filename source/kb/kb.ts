import {join} from 'node:path';
import type {Note} from '../note/note.ts';
import type {UsageError} from '../support/errors.ts';
import type {ResultCache} from '../support/result-cache.ts';
import type {Decisions} from './decisions.ts';
import type {Surroundings} from './detect-layout.ts';
import type {Finding} from './finding.ts';
import type {Layout} from './layouts.ts';
import type {Settings} from './settings.ts';

/** What stays the same about a KB for a whole pass. Its files are in a `Draft`. */
export type Kb = {
	/** Absolute, with symlinks resolved. */
	readonly root: string;
	/** Where one file is the whole memory, its name in `root`. */
	readonly file?: string;
	/** The top of its repository, where dream was told which that is. */
	readonly project?: string;
	/** It is a folder of code, and holds instruction files and no notes. */
	readonly isRepository?: boolean;
	/** `memory/`, or nothing when notes are at the top. */
	readonly notesFolder: string;
	readonly layout: Layout;
	/** Completes "The layout is … because". */
	readonly layoutReason: string;
	readonly surroundings: Surroundings;
	readonly settings: Settings;
	readonly decisions: Decisions;
	readonly statePath: string;
	/** Why its settings, state or decisions could not be read. While there is any, notes are read and nothing is written. */
	readonly damage: readonly UsageError[];
	/** Files that exist but were not read: attachments, source documents and skipped notes. */
	readonly otherPaths: ReadonlySet<string>;
	/** Only a pass has one. */
	readonly cache?: ResultCache<Note>;
	/** What went wrong while loading. */
	readonly findings: readonly Finding[];
};

/** What the owner gives a command to name this KB. */
export function pathOfKb({root, file = ''}: Pick<Kb, 'root' | 'file'>): string {
	return join(root, file);
}

/** A file's name as reports give it: relative to the notes folder. */
export function displayName(kb: Pick<Kb, 'notesFolder'>, path: string): string {
	return path.startsWith(kb.notesFolder) ? path.slice(kb.notesFolder.length) : path;
}

/** The folder that the client syncs to colleagues, whether or not it exists. */
export function sharedFolderOf({layout, notesFolder}: Pick<Kb, 'layout' | 'notesFolder'>): string | undefined {
	return layout.sharedFolder && notesFolder + layout.sharedFolder;
}
