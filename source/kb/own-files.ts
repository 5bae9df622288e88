import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {findConflictMarkers} from '../note/conflict-markers.ts';
import type {Note, Role} from '../note/note.ts';
import {parseYaml} from '../note/yaml.ts';
import {describeError, NewerVersionError, UsageError} from '../support/errors.ts';
import {holdsExactly, isInside, realPath} from '../support/files.ts';
import {parseFile, validate, versionSchema} from '../support/schema.ts';
import {Decisions, decisionsPath} from './decisions.ts';
import {type Finding, fileFinding} from './finding.ts';
import type {Kb} from './kb.ts';
import {readNoteFile} from './read-file.ts';
import {
	combineSettings,
	configPath,
	type SettingsSource,
	settingKeys,
	settingsInHouseRules,
	settingsInState,
} from './settings.ts';
import {ownStatePath, parseState, statePaths} from './state.ts';

type OwnFiles = Pick<Kb, 'settings' | 'decisions' | 'statePath' | 'damage' | 'findings'> & {readonly state?: Note};

/** Why each file could not be parsed, by its path. */
type ErrorsByPath = Map<string, UsageError>;

/**
 * Reads a KB's settings, state and decisions. `files` are those already read, which may hold its house rules. A file
 * that cannot be parsed counts as empty, and is named in `damage`. A wrong setting or a newer version throws.
 */
export function readOwnFiles(
	root: string,
	files: ReadonlyMap<string, Note>,
	states: readonly string[] = statePaths,
): OwnFiles {
	const damage: ErrorsByPath = new Map();
	const {config, state, statePath, decisions} = readStoredFiles(root, damage, states);
	validate(z.object({version: z.optional(versionSchema(1))}), config, configPath);

	const houseRules = holdsExactly(root, 'DREAM.md')
		? (files.get('DREAM.md') ?? readOrRecordError('DREAM.md', damage, () => readOwnFile(root, 'DREAM.md', 'document')))
		: undefined;
	const settings = combineSettings([
		{file: configPath, data: config},
		...(state ? [settingsInState(statePath, state.data)] : []),
		...[houseRules, files.get('AGENTS.md')].flatMap(
			note => (note && readOrRecordError(note.path, damage, () => readHouseRules(note))) ?? [],
		),
	]);
	const damaged = [...damage].map(([name, error]) => fileFinding('damaged-file', 'error', name, describeError(error)));
	return {
		state: state?.file,
		statePath,
		settings: {...settings, houseStyle: houseRules?.text},
		decisions,
		damage: [...damage.values()],
		findings: [...damaged, ...unknownSettings(config)],
	};
}

/** A damaged file may hold a longer retention or a decision, so nothing is planned or written without it. */
export function assertUndamaged({damage: [error]}: Pick<Kb, 'damage'>): void {
	if (error) throw error;
}

/** The same for the config, state and decisions as they are on disk at this moment. */
export function assertUndamagedOnDisk(root: string): void {
	const damage: ErrorsByPath = new Map();
	readStoredFiles(root, damage);
	assertUndamaged({damage: [...damage.values()]});
}

/** Reads a file at a fixed path, which the walk of the notes may not list. */
export function readOwnFile(root: string, name: string, role: Role): Note | undefined {
	const file = path.join(root, name);
	if (!fs.existsSync(file)) return undefined;
	const real = realPath(file);
	const isOutside = !isInside(root, real);
	const aliasOf = fs.lstatSync(file).isSymbolicLink() ? path.relative(root, real) : undefined;
	return parseFile(name, () => readNoteFile(root, {path: name, isOutside, aliasOf}, role));
}

type StoredFiles = Pick<Kb, 'decisions' | 'statePath'> & {
	readonly config: Record<string, unknown>;
	readonly state?: {readonly file: Note; readonly data: Record<string, unknown>};
};

function readStoredFiles(root: string, damage: ErrorsByPath, states: readonly string[] = statePaths): StoredFiles {
	const read = <Value>(name: string, parse: (file: Note) => Value): Value | undefined =>
		readOrRecordError(name, damage, () => {
			const file = readOwnFile(root, name, 'state');
			if (file) assertNoConflict(file);
			return file && parse(file);
		});
	const statePath = states.find(name => fs.existsSync(path.join(root, name))) ?? ownStatePath;
	return {
		statePath,
		state: read(statePath, file => ({file, data: parseState(statePath, file.text)})),
		config: read(configPath, ({text}) => parseFile(configPath, () => parseYaml(text.replace(/^---\s*\n/, '')))) ?? {},
		decisions: read(decisionsPath, ({text}) => Decisions.parse(text)) ?? new Decisions(),
	};
}

/** Each side of a conflict may parse, and set another retention. */
function readHouseRules(note: Note): SettingsSource[] {
	if (/^retention:/im.test(note.text)) assertNoConflict(note);
	return settingsInHouseRules(note);
}

function assertNoConflict(file: Note): void {
	const [marker] = findConflictMarkers(file.text);
	if (!marker) return;
	throw new UsageError(
		`${file.path} cannot be read: it has git conflict markers at line ${file.lineAt(marker.from)}`,
		'Resolve the conflict. Until then dream writes nothing, since the file may hold a retention or a decision.',
	);
}

function readOrRecordError<Value>(name: string, damage: ErrorsByPath, read: () => Value): Value | undefined {
	try {
		return read();
	} catch (error) {
		if (!(error instanceof UsageError) || error instanceof NewerVersionError) throw error;
		damage.set(name, error);
		return undefined;
	}
}

function unknownSettings(config: Record<string, unknown>): Finding[] {
	return Object.keys(config)
		.filter(key => ![...settingKeys, 'version'].includes(key.toLowerCase()))
		.map(key => {
			const message = `"${key}" was ignored. A KB can set only ${settingKeys.join(', ')}.`;
			return fileFinding('unknown-setting', 'warning', configPath, message);
		});
}
