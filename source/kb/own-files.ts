import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type {Note, Role} from '../note/note.ts';
import {parseYaml} from '../note/yaml.ts';
import {isInside} from '../support/files.ts';
import {parseFile, validate} from '../support/schema.ts';
import {Decisions, decisionsPath} from './decisions.ts';
import {type Finding, fileFinding} from './finding.ts';
import type {Kb} from './kb.ts';
import {readNoteFile} from './read-file.ts';
import {combineSettings, configPath, settingKeys, settingsInHouseRules, settingsInState} from './settings.ts';
import {ownStatePath, parseState, statePaths} from './state.ts';

type OwnFiles = Pick<Kb, 'settings' | 'decisions' | 'statePath' | 'damage' | 'findings'> & {readonly state?: Note};

/** Reads a KB's settings, state and decisions. `files` are those already read, which may hold its house rules. */
export function readOwnFiles(root: string, files: ReadonlyMap<string, Note>): OwnFiles {
	const state = statePaths.map(name => readOwnFile(root, name, 'state')).find(Boolean);
	const configText = readOwnFile(root, configPath, 'state')?.text ?? '';
	const config = parseFile(configPath, () => parseYaml(configText.replace(/^---\s*\n/, '')));
	validate(z.object({version: z.optional(z.literal(1))}), config, configPath);

	// Unreadable house rules may hold a longer retention, so running without them could prune too much.
	const houseRules = files.get('DREAM.md') ?? readOwnFile(root, 'DREAM.md', 'bystander');
	const settings = combineSettings([
		{file: configPath, data: config},
		...(state ? [settingsInState(state.path, parseState(state.path, state.text))] : []),
		...[houseRules, files.get('AGENTS.md')].flatMap(note => (note ? settingsInHouseRules(note) : [])),
	]);
	return {
		state,
		statePath: state?.path ?? ownStatePath,
		settings: {...settings, houseStyle: houseRules?.text},
		decisions: Decisions.parse(readOwnFile(root, decisionsPath, 'state')?.text),
		damage: [],
		findings: unknownSettings(config),
	};
}

/** Reads a file at a fixed path, which the walk of the notes may not list. */
export function readOwnFile(root: string, name: string, role: Role): Note | undefined {
	const file = path.join(root, name);
	if (!fs.existsSync(file)) return undefined;
	const real = fs.realpathSync(file);
	const isOutside = !isInside(root, real);
	const aliasOf = fs.lstatSync(file).isSymbolicLink() ? path.relative(root, real) : undefined;
	return parseFile(name, () => readNoteFile(root, {path: name, isOutside, aliasOf}, role));
}

function unknownSettings(config: Record<string, unknown>): Finding[] {
	return Object.keys(config)
		.filter(key => ![...settingKeys, 'version'].includes(key.toLowerCase()))
		.map(key => {
			const message = `"${key}" was ignored. A KB can set only ${settingKeys.join(', ')}.`;
			return fileFinding('unknown-setting', 'warning', configPath, message);
		});
}
