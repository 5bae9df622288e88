// The objects and arrays that hold dream's settings. Those that dream made go when they are empty, and the user's stay.
import {isPlainObject} from '../../support/collections.ts';
import {type Ownership, UnknownShapeError} from './client.ts';
import type {JsonText} from './json-text.ts';

export function ensureContainer(json: JsonText, path: string[], empty: object, owned: Ownership): void {
	const [parent, key] = [path.slice(0, -1), path.at(-1)];
	if (key === undefined) return;
	ensureContainer(json, parent, {}, owned);
	const present = json.get(path);
	if (present === undefined) {
		json.set(parent, key, empty);
		owned.add(path.join('.'));
	} else if (Array.isArray(empty) ? !Array.isArray(present) : !isPlainObject(present)) {
		throw new UnknownShapeError(`${path.join('.')} is not ${Array.isArray(empty) ? 'a list' : 'an object'}`);
	}
}

export function pruneContainer(json: JsonText, path: string[], owned: Ownership): void {
	if (!owned.has(path.join('.')) || !/^(\{\s*\}|\[\s*\])$/.test(json.sourceOf(path))) return;
	json.remove(path);
	owned.delete(path.join('.'));
}

export function listAt(json: JsonText, path: string[]): unknown[] {
	const list = json.get(path) ?? [];
	if (!Array.isArray(list)) throw new UnknownShapeError(`${path.join('.')} is not a list`);
	return list;
}
