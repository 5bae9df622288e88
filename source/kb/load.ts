import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type {Note, Role} from '../note/note.ts';
import {parseYaml} from '../note/yaml.ts';
import {describeCause} from '../support/errors.ts';
import {ancestorsOf, isFolder, isInside} from '../support/files.ts';
import {parseFile, validate} from '../support/schema.ts';
import {Decisions, decisionsPath} from './decisions.ts';
import {detectLayout, type LayoutChoice, type Surroundings} from './detect-layout.ts';
import {Draft} from './draft.ts';
import {type Finding, fileFinding} from './finding.ts';
import {type LayoutName, layouts} from './layouts.ts';
import {readNoteFile} from './read-file.ts';
import {inboxFolders, indexName, isReminder, roleOf} from './roles.ts';
import {
	combineSettings,
	configPath,
	type Settings,
	settingKeys,
	settingsInHouseRules,
	settingsInState,
} from './settings.ts';
import {ownStatePath, parseState, statePaths} from './state.ts';
import {type Listed, Walker} from './walk.ts';

export const hiddenReminderPath = '.dream/dream-auto-reminder.md';

/** Reads a whole KB. A bad setting throws; a bad note becomes a finding and is left alone. */
export function loadKb(root: string, options: {readonly layout?: LayoutName} = {}): Draft {
	const walker = new Walker(root);
	const {listed, notesFolder} = listFiles(root, walker);
	const findings = [...walker.findings];
	const files = readFiles(root, listed, notesFolder, findings);

	const state = statePaths.map(name => readOwnFile(root, name, 'state')).find(Boolean);
	const reminder = readOwnFile(root, hiddenReminderPath, 'note');
	for (const file of [state, reminder]) if (file) files.set(file.path, file);

	const settings = readSettings(root, files, state, findings);
	const surroundings: Surroundings = {
		inVault: ancestorsOf(root).some(folder => isFolder(path.join(folder, '.obsidian'))),
		hasHouseRules: listed.some(file => file.path === 'DREAM.md'),
		hasInbox: isFolder(path.join(root, inboxFolders[0])),
	};
	const notes = [...files.values()].filter(file => file.role === 'note' && !isReminder(file));
	const layout = chosenLayout(options.layout, settings) ?? detectLayout(notes, surroundings);

	const kb = {
		root,
		notesFolder: notes.length === 0 && layouts[layout.name].isManaged ? 'memory/' : notesFolder,
		layout: layouts[layout.name],
		layoutReason: layout.reason,
		surroundings,
		settings,
		decisions: Decisions.parse(readOwnFile(root, decisionsPath, 'state')?.text),
		statePath: state?.path ?? ownStatePath,
		otherPaths: new Set(listed.map(file => file.path).filter(name => !files.has(name))),
		findings,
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

function readOwnFile(root: string, name: string, role: Role): Note | undefined {
	const file = path.join(root, name);
	if (!fs.existsSync(file)) return undefined;
	const real = fs.realpathSync(file);
	const isOutside = !isInside(root, real);
	const aliasOf = fs.lstatSync(file).isSymbolicLink() ? path.relative(root, real) : undefined;
	return parseFile(name, () => readNoteFile(root, {path: name, isOutside, aliasOf}, role));
}

function readSettings(
	root: string,
	files: ReadonlyMap<string, Note>,
	state: Note | undefined,
	findings: Finding[],
): Settings {
	const configText = readOwnFile(root, configPath, 'state')?.text ?? '';
	const config = parseFile(configPath, () => parseYaml(configText.replace(/^---\s*\n/, '')));
	validate(z.object({version: z.optional(z.literal(1))}), config, configPath);
	for (const key of Object.keys(config).filter(name => ![...settingKeys, 'version'].includes(name.toLowerCase()))) {
		const message = `"${key}" was ignored. A KB can set only ${settingKeys.join(', ')}.`;
		findings.push(fileFinding('unknown-setting', 'warning', configPath, message));
	}

	// Unreadable house rules may hold a longer retention, so running without them could prune too much.
	const houseRules = files.get('DREAM.md') ?? readOwnFile(root, 'DREAM.md', 'bystander');
	const settings = combineSettings([
		{file: configPath, data: config},
		...(state ? [settingsInState(state.path, parseState(state.path, state.text))] : []),
		...[houseRules, files.get('AGENTS.md')].flatMap(note => (note ? settingsInHouseRules(note) : [])),
	]);
	return {...settings, houseStyle: houseRules?.text};
}

function chosenLayout(flag: LayoutName | undefined, settings: Settings): LayoutChoice | undefined {
	if (flag) return {name: flag, reason: '--layout says so'};
	return settings.layout && {name: settings.layout, reason: 'its settings say so'};
}
