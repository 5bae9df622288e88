import {addTo, groupBy, unique} from '../support/collections.ts';
import {isCode, isMigration, keysDefinedIn, keysUsedIn, namesDroppedIn, wordsOf} from './definitions.ts';
import type {History} from './history.ts';
import {type Change, shortId} from './log.ts';
import {findObjects, visitTexts} from './objects.ts';
import type {SymbolReference} from './references.ts';
import {isManifest, isScriptKey, mayMake} from './scripts.ts';
import type {Dated, Verdicts} from './verdict.ts';

/** Symbols and scripts that the code defined when they were written, and does not mention now. */
export async function findMissingSymbols(
	history: History,
	references: readonly Dated<SymbolReference>[],
	isMemory: (path: string) => boolean,
): Promise<Verdicts> {
	const older = references.filter(({commit}) => commit.id !== history.head);
	if (older.length === 0) return [];
	const hasNames = older.some(({reference}) => !isScriptKey(reference.key));
	const isRead = (path: string): boolean => isManifest(path) || (hasNames && isCode(path) && !isMemory(path));
	const unused = await findUnused(history, new Set(older.map(({reference}) => reference.key)), isRead);
	const suspects = older.filter(({reference}) => unused.has(reference.key));
	if (suspects.length === 0) return [];

	const since = suspects.reduce((time, {commit}) => Math.min(time, commit.time), Number.POSITIVE_INFINITY);
	const changes = (await history.log()).changes.filter(({commit, path}) => commit.time >= since && isRead(path));
	const definers = await findDefiners(history, unused, changes);
	const versionsOf = ({reference, commit}: Dated<SymbolReference>): string[] =>
		unique((definers.get(reference.key) ?? []).map(({path}) => `${commit.id}:${path}`));
	const versions = await findObjects(history, suspects.flatMap(versionsOf));

	return suspects.flatMap(suspect => {
		const own = definers.get(suspect.reference.key) ?? [];
		const wasDefined = versionsOf(suspect).some(name => own.some(({before}) => before === versions.get(name)?.id));
		const [last] = own;
		if (!last || !wasDefined) return [];
		const message = `The code no longer has ${suspect.reference.text}: it left ${last.path} in commit ${shortId(last.commit)}.`;
		return [[suspect.reference, {message}]];
	});
}

/** The keys that no code and no file name has at HEAD. None, unless all of the code could be read. */
async function findUnused(
	history: History,
	keys: ReadonlySet<string>,
	isRead: (path: string) => boolean,
): Promise<Set<string>> {
	const files = [...(await history.files())].filter(([path, blob]) => blob !== '' && isRead(path));
	const paths = new Map(files.map(([path, blob]) => [blob, path]));
	const unused = new Set(keys);
	for (const [path] of files) if (!isMigration(path)) for (const word of wordsOf(path)) unused.delete(word);
	const migrated = new Set<string>();
	const dropped = new Set<string>();
	const isComplete = await visitTexts(history, [...paths.keys()], (blob, text) => {
		const path = paths.get(blob) ?? '';
		const used = keysUsedIn(path, text);
		if (isManifest(path)) for (const key of unused) if (mayMake(path, text, key)) unused.delete(key);
		if (isMigration(path)) {
			for (const key of used) migrated.add(key);
			for (const name of namesDroppedIn(text)) dropped.add(name);
		} else for (const key of used) unused.delete(key);
	});
	if (isComplete && (await history.files()).size > 0)
		return new Set([...unused].filter(key => !migrated.has(key) || dropped.has(key)));
	history.hasGaps = true;
	return new Set();
}

/** For each key, the changes to a file that defined it until then, newest first. */
async function findDefiners(
	history: History,
	keys: ReadonlySet<string>,
	changes: readonly Change[],
): Promise<Map<string, Change[]>> {
	const byBlob = groupBy(
		changes.filter(({before}) => before !== undefined),
		({before = ''}) => before,
	);
	const definers = new Map<string, Change[]>();
	const isComplete = await visitTexts(history, [...byBlob.keys()], (blob, text) => {
		const own = byBlob.get(blob) ?? [];
		const path = own[0]?.path ?? '';
		// Looking for definitions is slow, and few files have any of the names.
		if (!isManifest(path) && !wordsOf(text).some(word => keys.has(word))) return;
		for (const key of keysDefinedIn(path, text)) if (keys.has(key)) for (const each of own) addTo(definers, key, each);
	});
	if (!isComplete) history.hasGaps = true;
	return definers;
}
