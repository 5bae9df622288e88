import path from 'node:path';
import {findEntry} from '../note/frontmatter.ts';
import type {Note} from '../note/note.ts';
import {ancestorsOf, isFolder} from '../support/files.ts';
import type {LayoutName} from './layouts.ts';

export type LayoutChoice = {readonly name: LayoutName; readonly reason: string};

/** What the folder itself says, apart from its notes. */
export type Surroundings = {
	/** The agent whose own memory folder this is. */
	readonly client?: 'claude' | 'codex';
	readonly inVault: boolean;
	readonly hasHouseRules: boolean;
	readonly hasInbox: boolean;
};

/** What an agent most needs comes first. */
export const noteTypes = ['user', 'feedback', 'project', 'reference', 'tech'];

const dreamKeys = ['created', 'updated', 'confidence', 'pinned', 'sources'];

export function isInVault(root: string): boolean {
	return ancestorsOf(root).some(folder => isFolder(path.join(folder, '.obsidian')));
}

export function detectLayout(notes: readonly Note[], surroundings: Surroundings): LayoutChoice {
	if (surroundings.client === 'codex')
		return {name: 'plain', reason: "it is Codex's memory, which Codex writes itself"};
	if (surroundings.client === 'claude' && !surroundings.hasHouseRules)
		return {name: 'claude', reason: 'it lies where Claude Code keeps memory'};
	if (surroundings.inVault) return {name: 'plain', reason: 'it is in an Obsidian vault'};
	if (surroundings.hasHouseRules) return {name: 'dream', reason: 'it has a DREAM.md'};
	if (notes.length === 0 && surroundings.hasInbox) return {name: 'dream', reason: 'it has an inbox and no notes yet'};

	const share = (fits: (note: Note) => boolean): number => notes.filter(fits).length / notes.length;
	const hasAtTop = (note: Note, key: string): boolean => findEntry(note.frontmatter, key)?.indent === '';
	const isNamed = ({fields, stem}: Note): boolean => fields.name !== undefined || stem.startsWith(`${fields.type}-`);

	if (
		share(note => hasAtTop(note, 'type') && noteTypes.includes(note.fields.type)) > 0.5 &&
		share(note => dreamKeys.some(key => hasAtTop(note, key))) >= 0.25 &&
		(share(note => note.path.startsWith('memory/')) === 1 || share(isNamed) > 0.5)
	) {
		return {name: 'dream', reason: "its notes have dream's types, dates and names"};
	}
	if (share(({fields}) => Boolean(fields.name && fields.description) && fields.type !== 'unknown') > 0.5) {
		return {name: 'claude', reason: 'most notes have a name, a description and a type, as Claude Code writes them'};
	}
	return {name: 'plain', reason: "its notes follow no agent's conventions"};
}
