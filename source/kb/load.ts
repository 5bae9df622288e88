import fs from 'node:fs';
import path from 'node:path';
import {maskCopiesFrom} from '../secrets/files.ts';
import {foldCase} from '../support/file-names.ts';
import {holdsExactly, isFolder, realOrResolved} from '../support/files.ts';
import {isClaudeMemory, isCodexMemory} from './client-folders.ts';
import {detectLayout, isInVault, type LayoutChoice, type Surroundings} from './detect-layout.ts';
import {Draft} from './draft.ts';
import {findEntryFiles} from './entries/load-entries.ts';
import {type Finding, fileFinding} from './finding.ts';
import type {Kb} from './kb.ts';
import {type LayoutName, layouts} from './layouts.ts';
import {loadFile} from './load-file.ts';
import {loadRepository} from './load-repository.ts';
import {isRepository} from './locate.ts';
import {readOwnFile, readOwnFiles} from './own-files.ts';
import {readFiles} from './read-files.ts';
import {hiddenReminderPath, inboxFolders, indexName, isReminder, roleInCodexMemory, roleOf} from './roles.ts';
import type {Settings} from './settings.ts';
import {type ListedFile, Walker} from './walk.ts';

type LoadOptions = {readonly layout?: LayoutName; readonly repo?: string} & Pick<Kb, 'cache'>;

/** Reads a whole KB, which is a folder or one file. A bad setting throws; a bad note becomes a finding and is left alone. */
export function loadKb(root: string, options: LoadOptions = {}): Draft {
	if (!isFolder(root)) return loadFile(root, options.repo);
	if (options.layout === undefined && isRepository(root)) return loadRepository(root);
	const walker = new Walker(root);
	const {listed, notesFolder} = listFiles(root, walker);
	const client = clientOf(root, notesFolder);
	const {files, findings} = readFiles(
		root,
		listed,
		client === 'codex' ? roleInCodexMemory : name => roleOf(name, notesFolder),
	);

	const entryFiles = findEntryFiles(root, files, notesFolder);
	for (const {file} of entryFiles) files.set(file.path, file);

	const {state, ...own} = readOwnFiles(root, files);
	const reminder = readOwnFile(root, hiddenReminderPath, 'note');
	for (const file of [state, reminder]) if (file) files.set(file.path, file);
	options.cache?.admit(files.values());
	maskCopiesFrom(files.values());

	const surroundings: Surroundings = {
		client,
		inVault: isInVault(root),
		hasHouseRules: listed.some(file => file.path === 'DREAM.md'),
		hasInbox: holdsExactly(root, 'raw/inbox') && isFolder(path.join(root, inboxFolders[0])),
	};
	const notes = [...files.values()].filter(file => file.role === 'note' && !isReminder(file));
	const layout = chosenLayout(options.layout, own.settings) ?? detectLayout(notes, surroundings);

	const blocked = findBlockedIndex(root, listed);
	const kb = {
		...own,
		root,
		cache: options.cache,
		project: options.repo === undefined ? undefined : realOrResolved(options.repo),
		notesFolder: notes.length === 0 && layouts[layout.name].isManaged ? 'memory/' : notesFolder,
		layout: layouts[layout.name],
		layoutReason: layout.reason,
		surroundings,
		otherPaths: new Set([...listed, ...blocked].map(file => file.path).filter(name => !files.has(name))),
		findings: [...walker.findings, ...findings, ...own.findings, ...blocked.map(({finding}) => finding)],
	};
	return new Draft({kb, files, entryFiles});
}

function listFiles(root: string, walker: Walker): {listed: ListedFile[]; notesFolder: string} {
	const has = (name: string): boolean => holdsExactly(root, name);
	const hasNotesFolder = has('memory') && isFolder(path.join(root, 'memory'));
	// OpenClaw's other files are its instructions, and its notes go in `memory/` once it has any.
	const isDeclared = (hasNotesFolder && (has(indexName) || has('DREAM.md'))) || (has('SOUL.md') && has(indexName));
	const listed = [
		...walker.list('', folder => !isDeclared || /^(memory|raw)\//.test(folder)),
		...walker.list(inboxFolders[1]),
	];
	const notes = listed.filter(file => roleOf(file.path, '') === 'note');
	const holdsMost = notes.filter(file => file.path.startsWith('memory/')).length > notes.length / 2;
	return {listed, notesFolder: isDeclared || holdsMost ? 'memory/' : ''};
}

/** Where the disk ignores case, a `memory.md` takes the index's name, so no index can be made. */
function findBlockedIndex(root: string, listed: readonly ListedFile[]): {path: string; finding: Finding}[] {
	const rival = listed.find(file => foldCase(file.path) === foldCase(indexName));
	if (!rival || holdsExactly(root, indexName) || !fs.existsSync(path.join(root, indexName))) return [];
	const message = `This disk takes it for ${indexName}, so no index is kept. Rename it, to ${indexName} if it is the index.`;
	return [{path: indexName, finding: fileFinding('index', 'warning', rival.path, message)}];
}

function clientOf(root: string, notesFolder: string): Surroundings['client'] {
	if (isCodexMemory(root)) return 'codex';
	return isClaudeMemory(path.join(root, notesFolder)) ? 'claude' : undefined;
}

function chosenLayout(flag: LayoutName | undefined, settings: Settings): LayoutChoice | undefined {
	if (flag) return {name: flag, reason: '--layout says so'};
	return settings.layout && {name: settings.layout, reason: 'its settings say so'};
}
