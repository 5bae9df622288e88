import os from 'node:os';
import path from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {stripComments} from 'jsonc-parser';
import {isPlainObject} from '../../support/collections.ts';
import {readIfPresent} from '../../support/files.ts';
import {shellQuote} from '../../support/text.ts';
import {claudeFolder} from '../../support/user-folders.ts';
import {type Client, isOwnServer, type Ownership, type Setup, serverOf, UnknownShapeError} from '../install/client.ts';
import {editHooks, type HookEvent} from '../install/hooks.ts';
import {ensureContainer, listAt, pruneContainer} from '../install/json-containers.ts';
import {JsonText} from '../install/json-text.ts';
import type {Invocation} from '../invocation.ts';
import {type Activity, activities, policies, toolsFor, type Verdict, verdicts} from '../policy.ts';
import {skillFile} from '../skill.ts';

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
		...(process.platform === 'win32' ? ['On Windows the hooks need Claude Code 2.1.139 or later.'] : []),
		...(runsOnExit ? [] : ['No pass runs by itself. Add --auto to start one, at most daily, when Claude Code exits.']),
	],
};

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
	editHooks(json, setup, handlerOf, owned);
	for (const verdict of verdicts) editRules(json, verdict, setup ? rulesOf(setup, verdict) : [], owned);
	pruneContainer(json, ['permissions'], owned);
	return json.text;
}

/** On Windows the shell may be Git Bash or PowerShell, and no line suits both. With `args` there is no shell. */
function handlerOf(event: HookEvent, words: Invocation): object {
	const [command, ...args] = words;
	const start = process.platform === 'win32' ? {command, args} : {command: words.map(shellQuote).join(' ')};
	return {type: 'command', ...start, timeout: event === 'PreCompact' ? 30 : 10};
}

function rulesOf({policy}: Setup, verdict: Verdict): string[] {
	return activities.filter(activity => policies[policy][activity] === verdict).flatMap(rulesFor);
}

function rulesFor(activity: Activity): string[] {
	if (activity !== 'forgetting') return toolsFor[activity].map(tool => `mcp__dream__${tool}`);
	return (process.platform === 'win32' ? ['Bash', 'PowerShell'] : ['Bash']).map(shell => `${shell}(dream forget:*)`);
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
