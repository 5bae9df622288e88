// The named commands of a project: package scripts, and the targets of make and just.

import {posix} from 'node:path';
import {isPlainObject} from '../support/collections.ts';

const manifests: readonly {readonly runner: string; readonly file: RegExp; readonly field?: string}[] = [
	{runner: 'npm', file: /^package\.json$/, field: 'scripts'},
	{runner: 'composer', file: /^composer\.json$/, field: 'scripts'},
	{runner: 'deno', file: /^deno\.json$/, field: 'tasks'},
	{runner: 'make', file: /^(?:gnu)?makefile|\.mk$/i},
	{runner: 'just', file: /^\.?justfile$|\.just$/i},
];

const ruleHead = /^(?:alias |@)?([\w.-][^:=#\n]*)(?:=[^:\n]*)?:/gm;

/** pnpm, yarn and bun run npm's scripts. */
export function scriptKey(runner: string, name: string): string {
	return `${manifests.some(manifest => manifest.runner === runner) ? runner : 'npm'} ${name}`;
}

export function isScriptKey(key: string): boolean {
	return key.includes(' ');
}

export function isManifest(path: string): boolean {
	return manifests.some(({file}) => file.test(posix.basename(path)));
}

/** The keys of the scripts that a file defines. */
export function scriptsDefinedIn(path: string, text: string): string[] {
	const manifest = manifests.find(({file}) => file.test(posix.basename(path)));
	if (!manifest) return [];
	const names = manifest.field
		? keysOfField(text, manifest.field)
		: [...text.matchAll(ruleHead)].flatMap(([, head = '']) => head.trim().split(/\s+/));
	return names.map(name => scriptKey(manifest.runner, name));
}

function keysOfField(json: string, field: string): string[] {
	try {
		const parsed: unknown = JSON.parse(json);
		return isPlainObject(parsed) && isPlainObject(parsed[field]) ? Object.keys(parsed[field]) : [];
	} catch {
		// Any key of a manifest that does not parse may be a script.
		return [...json.matchAll(/"([^"\n]+)"\s*:/g)].map(([, key = '']) => key);
	}
}

/** Whether a makefile may make a target that it does not list: by a pattern, or by a variable that holds its name. */
export function mayMake(path: string, text: string, key: string): boolean {
	const [runner, name = ''] = key.split(' ');
	if (runner !== 'make' || !manifests.some(each => each.runner === runner && each.file.test(posix.basename(path))))
		return false;
	const heads = [...text.matchAll(/^([^\s#][^:=#\n]*):(?!=)/gm)].flatMap(([, head = '']) => head.trim().split(/\s+/));
	return heads.some(head => {
		const [start = '', end] = head.split('%');
		if (head.includes('$')) return text.split(/[^\w.-]+/).includes(name);
		return end !== undefined && name.startsWith(start) && name.endsWith(end);
	});
}
