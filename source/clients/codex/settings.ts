import os from 'node:os';
import path from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {parse, stringify} from 'smol-toml';
import {hubVariables} from '../../meaning/hub.ts';
import {isPlainObject, unique} from '../../support/collections.ts';
import {describeCause} from '../../support/errors.ts';
import {type Client, isOwnServer, type Setup, serverOf, UnknownShapeError} from '../install/client.ts';
import {activities, policies, toolsFor, type Verdict} from '../policy.ts';
import {skillFile} from '../skill.ts';
import {codexConfigPath} from './folders.ts';
import {hooksFile} from './hooks.ts';

type Table = Record<string, unknown>;

export const codex: Client = {
	name: 'codex',
	title: 'Codex',
	files: () => [
		{path: codexConfigPath(), blank: '', edit},
		hooksFile(),
		skillFile(path.join(os.homedir(), '.agents', 'skills')),
	],
	caveats: ({runsOnExit}) => [
		'Codex cannot express the rule for forgetting in config.toml. "dream forget" is a shell command, so its sandbox and approval policy decide.',
		'Codex runs a new or changed hook only once you have approved it: type /hooks there.',
		...(runsOnExit ? [] : ['No pass runs by itself. Add --auto to start one, at most daily, when Codex exits.']),
	],
};

/** Codex starts a server with almost none of its environment. These decide which KB, config and model dream finds. */
const forwardedVariables = [
	...['KB_DIR', 'CODEX_HOME', 'CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_PROJECT_DIR_NAME', 'CLAUDE_CODE_DISABLE_AUTO_MEMORY'],
	...['XDG_CONFIG_HOME', 'XDG_CACHE_HOME', 'XDG_STATE_HOME'],
	...hubVariables,
	...['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap(name => [name, name.toLowerCase()]),
	'NODE_EXTRA_CA_CERTS',
];

const ownHeader = /^\s*\[\s*(["']?)mcp_servers\1\s*\.\s*(["']?)dream\2\s*[.\]]/;

function edit(text: string, setup: Setup | undefined): string {
	const before = read(text);
	const own = isPlainObject(before.server) && isOwnServer(before.server) ? before.server : undefined;
	if (setup && before.server !== undefined && !own)
		throw new UnknownShapeError('it has another MCP server called dream');
	const wanted = setup && tableOf(setup, own);
	if (isDeepStrictEqual(own, wanted)) return text;

	const lines = withoutOwnTables(text.split('\n'));
	const end = lines.at(-1) === '' ? lines.length - 1 : lines.length;
	const block = wanted
		? stringify({mcp_servers: {dream: wanted}})
				.trim()
				.split('\n')
		: [];
	const edited = lines.toSpliced(end, 0, ...(wanted && end > 0 ? [''] : []), ...block).join('\n');

	// Lines were removed by pattern, so the result is checked with the parser.
	if (!parsesTo(edited, {others: before.others, server: wanted}))
		throw new UnknownShapeError('its mcp_servers are not written as [mcp_servers.<name>] tables');
	return edited;
}

/** Keeps whatever else the user has set for this server. */
function tableOf(setup: Setup, own: Table = {}): Table {
	const toolsWith = (verdict: Verdict): string[] =>
		activities.filter(activity => policies[setup.policy][activity] === verdict).flatMap(activity => toolsFor[activity]);
	const tools = isPlainObject(own.tools) ? own.tools : {};
	const approvals = (verdict: Verdict, mode: string): [string, Table][] =>
		toolsWith(verdict).map(tool => [tool, {...(isPlainObject(tools[tool]) && tools[tool]), approval_mode: mode}]);
	return {
		...own,
		...serverOf(setup),
		env_vars: unique([...(Array.isArray(own.env_vars) ? own.env_vars : []), ...forwardedVariables]),
		disabled_tools: toolsWith('deny'),
		tools: Object.fromEntries([...approvals('allow', 'approve'), ...approvals('ask', 'prompt')]),
	};
}

/** Each table goes with the blank line before it. Comments stay. */
function withoutOwnTables(lines: readonly string[]): string[] {
	const kept: string[] = [];
	let isOwn = false;
	for (const line of lines) {
		if (/^\s*\[/.test(line)) isOwn = ownHeader.test(line);
		if (ownHeader.test(line) && kept.at(-1)?.trim() === '') kept.pop();
		const comment = /^(?:[^#"']|"(?:[^"\\]|\\.)*"|'[^']*')*(#.*)/.exec(line)?.[1];
		if (!isOwn || /^\s*(#|$)/.test(line)) kept.push(line);
		else if (comment) kept.push(comment);
	}
	return kept;
}

function parsesTo(text: string, expected: ReturnType<typeof read>): boolean {
	try {
		return isDeepStrictEqual(read(text), expected);
	} catch {
		return false;
	}
}

function read(text: string): {readonly server: unknown; readonly others: Table} {
	const {mcp_servers: servers = {}, ...settings} = parseOrRefuse(text);
	if (!isPlainObject(servers)) throw new UnknownShapeError('mcp_servers is not a table');
	const {dream: server, ...otherServers} = servers;
	return {server, others: {settings, otherServers}};
}

function parseOrRefuse(text: string): Table {
	try {
		return structuredClone(parse(text, {integersAsBigInt: 'asNeeded'}));
	} catch (error) {
		throw new UnknownShapeError(`it is not TOML (${describeCause(error)})`);
	}
}
