// Where the agents that keep their memory in one file have it.
import os from 'node:os';
import path from 'node:path';
import {listIfPresent} from '../support/files.ts';
import {expandHome} from '../support/user-folders.ts';
import type {KnownKb} from './known-kbs.ts';

/** Whether or not they exist. */
export function memoriesOfOtherAgents(): KnownKb[] {
	const {HERMES_HOME, OPENCLAW_WORKSPACE_DIR} = process.env;
	const inHome = (...names: string[]): string => path.join(os.homedir(), ...names);
	const inEach = (folder: string, name: string): string[] =>
		listIfPresent(folder).map(each => path.join(folder, each, name));
	const openClaws = listIfPresent(os.homedir()).filter(name => /^\.openclaw(-|$)/.test(name));
	const pathsByLabel = {
		"Hermes's memory": [
			path.join(HERMES_HOME ? expandHome(HERMES_HOME) : inHome('.hermes'), 'memories'),
			...inEach(inHome('.hermes', 'profiles'), 'memories'),
		],
		"OpenClaw's memory": [
			...(OPENCLAW_WORKSPACE_DIR ? [expandHome(OPENCLAW_WORKSPACE_DIR)] : []),
			...openClaws.map(name => inHome(name, 'workspace')),
		],
		"Gemini CLI's memory": [inHome('.gemini', 'GEMINI.md'), ...inEach(inHome('.gemini', 'tmp'), 'memory')],
		"Qwen Code's memory": [inHome('.qwen', 'QWEN.md')],
	};
	return Object.entries(pathsByLabel).flatMap(([label, paths]) => paths.map(each => ({path: each, label})));
}
