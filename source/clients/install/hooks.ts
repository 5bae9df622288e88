// Claude Code and Codex keep their hooks in the same shape, and send them the same input.
import {isDeepStrictEqual} from 'node:util';
import {isPlainObject} from '../../support/collections.ts';
import type {Invocation} from '../invocation.ts';
import {policies} from '../policy.ts';
import {type Ownership, type Setup, UnknownShapeError} from './client.ts';
import {ensureContainer, listAt, pruneContainer} from './json-containers.ts';
import type {JsonText} from './json-text.ts';

const hookEvents = ['PreCompact', 'SessionStart', 'SessionEnd'] as const;

export type HookEvent = (typeof hookEvents)[number];

/** A client's own way to say that a command runs at an event, with its limits. */
type HandlerOf = (event: HookEvent, command: Invocation) => object;

/** Puts in the hooks of a setup, or with none takes dream's out. */
export function editHooks(json: JsonText, setup: Setup | undefined, handlerOf: HandlerOf, owned: Ownership): void {
	for (const event of hookEvents) editEvent(json, event, setup && groupOf(event, setup, handlerOf), owned);
	pruneContainer(json, ['hooks'], owned);
}

function groupOf(event: HookEvent, {dream, kb, policy, runsOnExit}: Setup, handlerOf: HandlerOf): object | undefined {
	if (event === 'SessionEnd' && !runsOnExit) return undefined;
	const handler = handlerOf(event, [
		...dream,
		'hook',
		...(event === 'SessionEnd' ? ['--auto'] : []),
		...(policies[policy].remembering === 'allow' ? [] : ['--policy', policy]),
		...(kb === undefined ? [] : [kb]),
	]);
	return {...(event === 'SessionStart' && {matcher: 'compact'}), hooks: [handler]};
}

function editEvent(json: JsonText, event: HookEvent, wanted: object | undefined, owned: Ownership): void {
	const list = ['hooks', event];
	const groups = listAt(json, list);
	const kept = wanted ? groups.findIndex(group => isDeepStrictEqual(group, wanted)) : -1;
	for (const [place, group] of [...groups.entries()].reverse()) {
		const hooks: unknown = isPlainObject(group) && group.hooks;
		if (!Array.isArray(hooks)) throw new UnknownShapeError(`an entry of hooks.${event} has no list of hooks`);
		const own = hooks.flatMap((hook, index) => (isPlainObject(hook) && isOwnHook(hook) ? index : []));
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
function isOwnHook({command, args}: Readonly<Record<string, unknown>>): boolean {
	const words = Array.isArray(args) ? [command, ...args].map(String) : wordsOf(String(command));
	const place = words.findIndex(word => /(^|[/\\])dream(\.js)?['"]?$/.test(word));
	return (place === 0 || place === 1) && words[place + 1] === 'hook';
}

/** The words of a line, with their quotes. None if it is more than one simple command. */
function wordsOf(line: string): string[] {
	const words = line.match(/(?:'[^']*'|"[^"]*"|\\'|[^\s;&|<>'"\\])+/g) ?? [];
	return words.join(' ') === line ? words : [];
}
