import fs from 'node:fs';
import path from 'node:path';
import {isMarkdownFile} from '../kb/locate.ts';
import {unique, uniqueBy} from '../support/collections.ts';
import {UsageError} from '../support/errors.ts';
import {
	ancestorsOf,
	holdsExactly,
	isCheckout,
	isFolder,
	isInside,
	listIfPresent,
	realOrResolved,
} from '../support/files.ts';
import {shellQuote} from '../support/text.ts';
import {codexMemoryFolder} from '../support/user-folders.ts';
import {allMemoryFolders, memoryFolderOf, subagentFoldersOf} from './claude/folders.ts';
import {memoriesOfOtherAgents} from './other-agents.ts';
import {type Project, projectOf} from './project.ts';
import {mayFollow} from './trust.ts';

/** `label` says in a few words whose memory it is. */
export type KnownKb = {readonly path: string; readonly label: string};

/** What `--scope project` means: Claude Code's memory of the project if that holds anything, else a KB in its tree. */
export function projectKbOf(cwd: string): string {
	const project = projectOf(cwd);
	const memory = memoryFolderOf(project);
	const found = listIfPresent(memory).length > 0 ? memory : kbsOfProject(project)[0]?.path;
	if (found !== undefined) return found;
	const subagents = subagentKbs(project).map(folder => `\n  dream ${shellQuote(folder)}`);
	throw new UsageError(
		`${project.main} has no agent memory: there is no ${memory}`,
		subagents.length > 0 ? `Subagents have some:${subagents.join('')}` : 'Give the path of the KB instead.',
	);
}

/** A project's own KBs, nearest first: those kept in its working tree, then Claude Code's memory of it. */
function kbsOfProject(project: Project): KnownKb[] {
	const inTree = ancestorsOf(project.cwd).filter(folder => isInside(project.checkout, folder));
	return existing([
		...inTree
			.flatMap(kbsAt)
			.filter(folder => mayFollow(project, folder))
			.map(withLabel('kept in this project')),
		{path: memoryFolderOf(project), label: "Claude Code's memory of this project"},
	]);
}

/** The real path of each memory of a project that holds anything, the main one first. */
export function memoriesOf(project: Project): string[] {
	const inTree = ['.claude/memory', '.serena/memories'].map(name => path.join(project.cwd, name));
	const folders = [
		...kbsOfProject(project).map(kb => kb.path),
		...[...inTree, ...subagentFoldersOf(project).inProject].filter(folder => mayFollow(project, folder)),
	];
	return unique(folders.filter(folder => listIfPresent(folder).length > 0).map(realOrResolved));
}

/** The project's own KBs, then those in the folders above it. */
export function kbsNear(project: Project): KnownKb[] {
	const above = ancestorsOf(project.checkout).slice(1).flatMap(kbsAbove);
	return existing([...kbsOfProject(project), ...above.map(withLabel('in a folder above'))]);
}

/** Every KB with something in it that is known for this project and this user, the likeliest first. */
export function knownKbs(project: Project, globalKb: string | undefined): KnownKb[] {
	return existing([
		...kbsNear(project),
		...subagentKbs(project).map(folder => ({path: folder, label: `the ${path.basename(folder)} subagent`})),
		...(globalKb === undefined ? [] : [{path: globalKb, label: 'your global KB'}]),
		{path: codexMemoryFolder(), label: "Codex's memory"},
		...memoriesOfOtherAgents(),
		...allMemoryFolders()
			.map(folder => ({folder, changed: fs.statSync(folder).mtimeMs}))
			.sort((a, b) => b.changed - a.changed)
			.map(({folder}) => ({path: folder, label: "Claude Code's memory of another project"})),
	]).filter(kb => isMarkdownFile(kb.path) || listIfPresent(kb.path).length > 0);
}

function subagentKbs(project: Project): string[] {
	const {inProject, ofUser} = subagentFoldersOf(project);
	return [...inProject.filter(folder => mayFollow(project, folder)), ...ofUser];
}

/** A folder above a project is the user's own, unless it is in a clone too, as above a submodule. */
function kbsAbove(folder: string): string[] {
	const project = projectOf(folder);
	return kbsAt(folder).filter(kb => !isCheckout(project.checkout) || mayFollow(project, kb));
}

/** A lone `MEMORY.md` at the top of a repository would make a note of every page of its docs, so it does not count. */
function kbsAt(folder: string): string[] {
	const has = (name: string): boolean => holdsExactly(folder, name);
	if (has('DREAM.md') || (has('MEMORY.md') && (has('memory') || !isCheckout(folder)))) return [folder];
	return ['memory', '.claude/memory'].filter(name => has(`${name}/MEMORY.md`)).map(name => path.join(folder, name));
}

function withLabel(label: string): (folder: string) => KnownKb {
	return folder => ({path: folder, label});
}

function existing(kbs: readonly KnownKb[]): KnownKb[] {
	return uniqueBy(
		kbs.filter(kb => isFolder(kb.path) || isMarkdownFile(kb.path)),
		kb => realOrResolved(kb.path),
	);
}
