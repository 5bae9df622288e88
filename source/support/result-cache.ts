// Keeps the results of pure functions between runs. A function opts in with `cached`, and an object with `ResultCache.admit`.
import fs from 'node:fs';
import path from 'node:path';
import {Cache} from './cache.ts';
import {millisecondsPerDay} from './days.ts';
import {listIfPresent} from './files.ts';
import {lazy, memoize} from './memoize.ts';
import {kbCacheFolder} from './user-folders.ts';

/** What comes back from JSON as it went in. */
type Json = string | number | boolean | null | readonly Json[] | {readonly [key: string]: Json | undefined};

/** There is none once the cache is closed. */
type TableOf = (name: string) => Cache<Json> | undefined;

type Policy<Subject> = {
	/** A hash of all that a function may read of a subject. */
	readonly keyOf: (subject: Subject) => string;
	/** No result with text in it is stored for such a subject. */
	readonly isPrivate: (subject: Subject) => boolean;
};

/** The bundler sets the first to a hash of the source. Node's version decides what a pattern takes for a letter. */
const build = `${process.env.DREAM_BUILD} ${process.version}`;

const folderName = 'results';
const maxIdleMilliseconds = 30 * millisecondsPerDay;

const admitted = new WeakMap<object, {readonly tableOf: TableOf; readonly key: string}>();

const cachedFunctions: ((subject: never) => unknown)[] = [];

/** Asks every `cached` and `cachedIfEmpty` function about a subject, for the sake of what that stores. */
export function computeAll(subject: object): void {
	for (const compute of cachedFunctions) compute(subject as never);
}

function register<Subject extends object, Value>(compute: (subject: Subject) => Value): (subject: Subject) => Value {
	cachedFunctions.push(compute);
	return memoize(compute);
}

/** As `memoize`, and kept between runs. `compute` may read only what the subject's key is made from. */
export function cached<Subject extends object, Value extends Json>(
	name: string,
	compute: (subject: Subject) => Value,
): (subject: Subject) => Value {
	return register((subject: Subject) => remember(name, [subject], '', () => compute(subject)));
}

/** The result of `compute`, which may read only its subjects and what `details` spells out. `details` holds no space, and none of their text. */
export function remember<Value extends Json>(
	name: string,
	subjects: readonly object[],
	details: string,
	compute: () => Value,
): Value {
	let key = '';
	let table: Cache<Json> | undefined;
	for (const subject of subjects) {
		const admission = admitted.get(subject);
		if (!admission) return compute();
		key += `${admission.key} `;
		table ??= admission.tableOf(name);
	}
	if (!table) return compute();
	key += details;
	const known = table.get(key);
	if (known !== undefined) return known as Value;
	const value = compute();
	table.set(key, value);
	return value;
}

/** As `cached`, for a search that mostly finds nothing and whose finds are not plain data. Only an empty result is kept. */
export function cachedIfEmpty<Subject extends object, Found extends object | undefined>(
	name: string,
	search: (subject: Subject) => Found,
): (subject: Subject) => Found {
	return register((subject: Subject) => rememberIfEmpty(name, [subject], '', () => search(subject)));
}

/** As `remember`, for such a search. */
export function rememberIfEmpty<Found extends object | undefined>(
	name: string,
	subjects: readonly object[],
	details: string,
	search: () => Found,
): Found {
	const found = lazy(search);
	const kept = remember(name, subjects, details, () => {
		const result = found();
		if (result === undefined) return null;
		return Array.isArray(result) && result.length === 0 ? [] : true;
	});
	return kept === true ? found() : ((kept ?? undefined) as Found);
}

/** One run's view of a KB's results: a file for each function, read on first use. */
export class ResultCache<Subject extends object> {
	readonly #root: string;
	readonly #policy: Policy<Subject>;
	readonly #tables = new Map<string, Cache<Json>>();
	readonly #subjectsByKey = new Map<string, Subject>();
	#isOpen = true;

	constructor(root: string, policy: Policy<Subject>) {
		this.#root = root;
		this.#policy = policy;
	}

	admit(subjects: Iterable<Subject>): void {
		for (const subject of this.#isOpen ? subjects : []) {
			if (admitted.has(subject)) continue;
			const key = this.#policy.keyOf(subject);
			if (!this.#subjectsByKey.has(key)) this.#subjectsByKey.set(key, subject);
			admitted.set(subject, {key, tableOf: this.#tableOf});
		}
	}

	/** Stores the results about this run's subjects and drops the rest, so that nothing outlasts its subject. */
	close(): void {
		if (!this.#isOpen) return;
		const own = kbCacheFolder(this.#root);
		try {
			removeIdleResults(path.dirname(own));
			for (const name of listIfPresent(path.join(own, folderName))) if (!name.endsWith('.tmp')) this.#tableOf(name);
		} catch {
			// The next run tries again.
		}
		this.#isOpen = false;
		for (const table of this.#tables.values()) {
			table.keepOnly((key, value) => this.#mayKeep(key, value));
			table.save();
		}
		this.#tables.clear();
		this.#subjectsByKey.clear();
	}

	#mayKeep(key: string, value: Json): boolean {
		const subjectKeys = key.split(' ').slice(0, -1);
		return subjectKeys.every(each => {
			const subject = this.#subjectsByKey.get(each);
			return subject !== undefined && !(holdsText(value) && this.#policy.isPrivate(subject));
		});
	}

	readonly #tableOf: TableOf = name => {
		if (this.#isOpen && !this.#tables.has(name))
			this.#tables.set(name, new Cache(this.#root, `${folderName}/${name}`, build));
		return this.#tables.get(name);
	};
}

function holdsText(value: Json | undefined): boolean {
	return typeof value === 'object' && value !== null ? Object.values(value).some(holdsText) : typeof value === 'string';
}

/** A KB may have been moved or deleted, and then no run of its own comes to clear up. */
function removeIdleResults(kbFolders: string): void {
	for (const name of listIfPresent(kbFolders)) {
		const folder = path.join(kbFolders, name, folderName);
		const written = fs.statSync(folder, {throwIfNoEntry: false})?.mtimeMs;
		if (written === undefined || Date.now() - written < maxIdleMilliseconds) continue;
		fs.rmSync(folder, {recursive: true, force: true});
		if (listIfPresent(path.dirname(folder)).length === 0) fs.rmdirSync(path.dirname(folder));
	}
}
