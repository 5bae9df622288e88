import fs from 'node:fs';
import path from 'node:path';
import type {Note} from '../note/note.ts';
import {describeCause} from '../support/errors.ts';
import {ancestorsOf, isFolder} from '../support/files.ts';
import {detectLayout, type LayoutChoice, type Surroundings} from './detect-layout.ts';
import {Draft} from './draft.ts';
import {type Finding, fileFinding} from './finding.ts';
import {type LayoutName, layouts} from './layouts.ts';
import {readOwnFile, readOwnFiles} from './own-files.ts';
import {readNoteFile} from './read-file.ts';
import {inboxFolders, indexName, isReminder, roleOf} from './roles.ts';
import type {Settings} from './settings.ts';
import {type Listed, Walker} from './walk.ts';

export const hiddenReminderPath = '.dream/dream-auto-reminder.md';

/** Reads a whole KB. A bad setting throws; a bad note becomes a finding and is left alone. */
export function loadKb(root: string, options: {readonly layout?: LayoutName} = {}): Draft {
	const walker = new Walker(root);
	const {listed, notesFolder} = listFiles(root, walker);
	const findings = [...walker.findings];
	const files = readFiles(root, listed, notesFolder, findings);

	const {state, ...own} = readOwnFiles(root, files);
	const reminder = readOwnFile(root, hiddenReminderPath, 'note');
	for (const file of [state, reminder]) if (file) files.set(file.path, file);

	const surroundings: Surroundings = {
		inVault: ancestorsOf(root).some(folder => isFolder(path.join(folder, '.obsidian'))),
		hasHouseRules: listed.some(file => file.path === 'DREAM.md'),
		hasInbox: isFolder(path.join(root, inboxFolders[0])),
	};
	const notes = [...files.values()].filter(file => file.role === 'note' && !isReminder(file));
	const layout = chosenLayout(options.layout, own.settings) ?? detectLayout(notes, surroundings);

	const kb = {
		...own,
		root,
		notesFolder: notes.length === 0 && layouts[layout.name].isManaged ? 'memory/' : notesFolder,
		layout: layouts[layout.name],
		layoutReason: layout.reason,
		surroundings,
		otherPaths: new Set(listed.map(file => file.path).filter(name => !files.has(name))),
		findings: [...findings, ...own.findings],
	};
	return new Draft({kb, files});
}

function listFiles(root: string, walker: Walker): {listed: Listed[]; notesFolder: string} {
	const has = (name: string): boolean => fs.existsSync(path.join(root, name));
	const isDeclared = isFolder(path.join(root, 'memory')) && (has(indexName) || has('DREAM.md'));
	const listed = [
		...walker.list('', folder => !isDeclared || /^(memory|raw)\//.test(folder)),
		...walker.list(inboxFolders[1]),
	];
	const notes = listed.filter(file => roleOf(file.path, '') === 'note');
	const holdsMost = notes.filter(file => file.path.startsWith('memory/')).length > notes.length / 2;
	return {listed, notesFolder: isDeclared || holdsMost ? 'memory/' : ''};
}

function readFiles(
	root: string,
	listed: readonly Listed[],
	notesFolder: string,
	findings: Finding[],
): Map<string, Note> {
	const files = new Map<string, Note>();
	const aliased = new Set(listed.map(({aliasOf}) => aliasOf));
	for (const file of listed) {
		const role = roleOf(file.path, notesFolder);
		// A second name for a note would look like its duplicate.
		if (
			!role ||
			(file.aliasOf !== undefined && !file.aliasOf.startsWith('.') && roleOf(file.aliasOf, notesFolder) === 'note')
		)
			continue;
		try {
			const read = readNoteFile(root, file, role);
			const note =
				role === 'note' && aliased.has(file.path) ? read.with({unwritable: 'a symlink in the KB points at it'}) : read;
			files.set(note.path, note);
			if (note.unwritable && role !== 'bystander') {
				findings.push(
					fileFinding(
						'never-written',
						'info',
						note.path,
						`It is read but never written or removed: ${note.unwritable}.`,
					),
				);
			}
		} catch (error) {
			const isOwnersFault = role === 'note' || role === 'index';
			findings.push(
				fileFinding(
					'unreadable',
					isOwnersFault ? 'error' : 'warning',
					file.path,
					`It was skipped: ${describeCause(error)}.`,
				),
			);
		}
	}
	return files;
}

function chosenLayout(flag: LayoutName | undefined, settings: Settings): LayoutChoice | undefined {
	if (flag) return {name: flag, reason: '--layout says so'};
	return settings.layout && {name: settings.layout, reason: 'its settings say so'};
}
