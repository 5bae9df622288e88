import os from 'node:os';
import path from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {stripComments} from 'jsonc-parser';
import {isPlainObject} from '../../support/collections.ts';
import {readIfPresent} from '../../support/files.ts';
import {shellQuote} from '../../support/text.ts';
import {type Client, isOwnServer, type Ownership, type Setup, serverOf, UnknownShapeError} from '../install/client.ts';
import {ensureContainer, listAt, pruneContainer} from '../install/json-containers.ts';
import {JsonText} from '../install/json-text.ts';
import {type Activity, activities, policies, toolsFor, type Verdict, verdicts} from '../policy.ts';
import {skillFile} from '../skill.ts';
import {claudeFolder} from './folders.ts';

export const claudeCode: Client = {
	name: 'claude',
	title: 'Claude Code',
	files: () => [
		{path: path.join(process.env.CLAUDE_CONFIG_DIR || os.homedir(), '.claude.json'), blank: '{}\n', edit: editServers},
		{path: settingsPath(), blank: '{}\n', edit: editSettings},
		skillFile(path.join(claudeFolder(), 'skills')),
	],
	caveats: ({runsOnExit}) => [
		'Claude Code cannot express a rule for forgetting as such. The rule matches the shell command "dream forget", and not other ways to delete a note.',
		...(hasComments(settingsPath())
			? [`${settingsPath()} has comments. They are kept, but Claude Code may ignore the file for them.`]
			: []),
		...(runsOnExit ? [] : ['No pass runs by itself. Add --auto to start one, at most daily, when Claude Code exits.']),
	],
};

const hookEvents = ['PreCompact', 'SessionStart', 'SessionEnd'] as const;

function settingsPath(): string {
	return path.join(claudeFolder(), 'settings.json');
}

function hasComments(file: string): boolean {
	const text = String(readIfPresent(file) ?? '');
	return stripComments(text) !== text;
}

function editServers(text: string, setup: Setup | undefined, owned: Ownership): string {
	const json = new JsonText(text);
	const present = json.get(['mcpServers', 'dream']);
	const own = isPlainObject(present) && isOwnServer(present) ? present : undefined;
	if (!setup) {
		if (own) json.remove(['mcpServers', 'dream']);
		pruneContainer(json, ['mcpServers'], owned);
		return json.text;
	}
	if (present !== undefined && !own) throw new UnknownShapeError('it has another MCP server called dream');
	const server = {...own, type: 'stdio', ...serverOf(setup)};
	ensureContainer(json, ['mcpServers'], {}, owned);
	if (!isDeepStrictEqual(own, server)) json.set(['mcpServers'], 'dream', server);
	return json.text;
}

function editSettings(text: string, setup: Setup | undefined, owned: Ownership): string {
	const json = new JsonText(text);
	for (const event of hookEvents) editHooks(json, event, setup && hookGroupOf(event, setup), owned);
	for (const verdict of verdicts) editRules(json, verdict, setup ? rulesOf(setup, verdict) : [], owned);
	for (const key of ['hooks', 'permissions']) pruneContainer(json, [key], owned);
	return json.text;
}

function hookGroupOf(event: (typeof hookEvents)[number], {dream, kb, policy, runsOnExit}: Setup): object | undefined {
	if (event === 'SessionEnd' && !runsOnExit) return undefined;
	const words = [
		...dream,
		'hook',
		...(event === 'SessionEnd' ? ['--auto'] : []),
		...(policies[policy].remembering === 'allow' ? [] : ['--policy', policy]),
		...(kb === undefined ? [] : [kb]),
	];
	const hook = {type: 'command', command: words.map(shellQuote).join(' '), timeout: event === 'PreCompact' ? 30 : 10};
	return {...(event === 'SessionStart' && {matcher: 'compact'}), hooks: [hook]};
}

function editHooks(json: JsonText, event: string, wanted: object | undefined, owned: Ownership): void {
	const list = ['hooks', event];
	const groups = listAt(json, list);
	const kept = wanted ? groups.findIndex(group => isDeepStrictEqual(group, wanted)) : -1;
	for (const [place, group] of [...groups.entries()].reverse()) {
		const hooks: unknown = isPlainObject(group) && group.hooks;
		if (!Array.isArray(hooks)) throw new UnknownShapeError(`an entry of hooks.${event} has no list of hooks`);
		const own = hooks.flatMap((hook, index) => (isPlainObject(hook) && isOwnHook(String(hook.command)) ? index : []));
		if (place === kept || own.length === 0) continue;
		if (own.length === hooks.length) json.remove([...list, place]);
		else for (const index of own.reverse()) json.remove([...list, place, 'hooks', index]);
	}
	if (wanted && kept === -1) {
		ensureContainer(json, list, [], owned);
		json.push(list, wanted);
	}
	pruneContainer(json, list, owned);
}

/** `dream hook`, by itself or after the path of Node. A script that merely includes it is the user's. */
function isOwnHook(command: string): boolean {
	const words = command.match(/(?:'[^']*'|\\'|[^\s;&|<>'\\])+/g) ?? [];
	const place = words.findIndex(word => /(^|[/\\])dream(\.js)?'?$/.test(word));
	return words.join(' ') === command && (place === 0 || place === 1) && words[place + 1] === 'hook';
}

function rulesOf({policy}: Setup, verdict: Verdict): string[] {
	return activities.filter(activity => policies[policy][activity] === verdict).flatMap(rulesFor);
}

function rulesFor(activity: Activity): string[] {
	return activity === 'forgetting' ? ['Bash(dream forget:*)'] : toolsFor[activity].map(tool => `mcp__dream__${tool}`);
}

/** A rule that the user wrote is never taken away, even when dream would have written the same. */
function editRules(json: JsonText, verdict: Verdict, wanted: readonly string[], owned: Ownership): void {
	const list = ['permissions', verdict];
	const present = listAt(json, list);
	for (const rule of activities.flatMap(rulesFor)) {
		const label = `${verdict} ${rule}`;
		if (wanted.includes(rule) && !present.includes(rule)) {
			ensureContainer(json, list, [], owned);
			json.push(list, rule);
			owned.add(label);
		} else if (!wanted.includes(rule) && owned.has(label)) {
			if (present.includes(rule)) json.remove([...list, listAt(json, list).lastIndexOf(rule)]);
			owned.delete(label);
		}
	}
	pruneContainer(json, list, owned);
}
