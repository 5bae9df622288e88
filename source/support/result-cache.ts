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

/** What a function may give. In a file, `null` stands for `undefined`. */
type Result = Exclude<Json, null> | undefined;

/** A subject's results as they are stored. Each is named `<function>`, or `<function> <details> <key of a second subject>`. */
type Stored = readonly (readonly [name: string, value: Json])[];

type Subjects = readonly [subject: object, second?: object];

/** A subject's place in an open cache. Equal subjects share one. */
type Admission = {readonly key: string; results?: Map<string, Json>; isChanged: boolean};

type Policy<Subject> = {
	/** A hash, in hex, of all that a function may read of a subject. */
	readonly keyOf: (subject: Subject) => string;
	/** No result with text in it is stored for such a subject. */
	readonly isPrivate: (subject: Subject) => boolean;
};

/** The bundler sets the first to a hash of the source. Node's version decides what a pattern takes for a letter. */
const build = `${process.env.DREAM_BUILD} ${process.version}`;

const folderName = 'results';
const maxIdleMilliseconds = 30 * millisecondsPerDay;

const cacheStateOf = memoize((_subject: object): {admission?: Admission} => ({}));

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
export function cached<Subject extends object, Value extends Result>(
	name: string,
	compute: (subject: Subject) => Value,
): (subject: Subject) => Value {
	return register((subject: Subject) => remember(name, [subject], '', () => compute(subject)));
}

/** The result of `compute`, which may read only its subjects and what `details` spells out. `details` holds no space, and none of their text. */
export function remember<Value extends Result>(
	name: string,
	[subject, second]: Subjects,
	details: string,
	compute: () => Value,
): Value {
	const {admission} = cacheStateOf(subject);
	const secondKey = second ? cacheStateOf(second).admission?.key : '';
	if (!admission?.results || secondKey === undefined) return compute();
	const fullName = second || details ? `${name} ${details} ${secondKey}` : name;
	const known = admission.results.get(fullName);
	if (known !== undefined) return (known ?? undefined) as Value;
	const value = compute();
	admission.results.set(fullName, value ?? null);
	admission.isChanged = true;
	return value;
}

/** Whether a subject is in an open cache that has no result of this name for it yet. */
export function lacksResult(name: string, subject: object): boolean {
	return cacheStateOf(subject).admission?.results?.has(name) === false;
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
	subjects: Subjects,
	details: string,
	search: () => Found,
): Found {
	const found = lazy(search);
	const kept = remember(name, subjects, details, () => {
		const result = found();
		if (result === undefined) return undefined;
		return Array.isArray(result) && result.length === 0 ? [] : true;
	});
	return kept === true ? found() : (kept as Found);
}

/** One run's view of a KB's results. They are spread over a few files by subject, so that a small change rewrites little. */
export class ResultCache<Subject extends object> {
	readonly #root: string;
	readonly #policy: Policy<Subject>;
	readonly #files = new Map<string, Cache<Stored>>();
	readonly #admissions = new Map<string, Admission & {readonly subject: Subject}>();
	#isOpen = true;

	constructor(root: string, policy: Policy<Subject>) {
		this.#root = root;
		this.#policy = policy;
	}

	admit(subjects: Iterable<Subject>): void {
		for (const subject of this.#isOpen ? subjects : []) cacheStateOf(subject).admission ??= this.#admissionOf(subject);
	}

	/** Stores the results about this run's subjects and drops the rest, so that nothing outlasts its subject. */
	close(): void {
		if (!this.#isOpen) return;
		this.#isOpen = false;
		const own = kbCacheFolder(this.#root);
		try {
			removeIdleResults(path.dirname(own));
			for (const name of listIfPresent(path.join(own, folderName))) if (!name.endsWith('.tmp')) this.#file(name);
		} catch {
			// The next run tries again.
		}
		for (const admission of this.#admissions.values()) {
			const {key, subject, results = new Map<string, Json>(), isChanged} = admission;
			const kept = [...results].filter(([name, value]) => this.#mayKeep(subject, name, value));
			if (isChanged || kept.length < results.size) this.#file(key.charAt(0)).set(key, kept);
			admission.results = undefined;
		}
		for (const file of this.#files.values()) {
			file.keepOnly(key => this.#admissions.has(key));
			file.save();
		}
		this.#files.clear();
		this.#admissions.clear();
	}

	#admissionOf(subject: Subject): Admission {
		const key = this.#policy.keyOf(subject);
		const admission = this.#admissions.get(key) ?? {
			key,
			subject,
			results: new Map(this.#file(key.charAt(0)).get(key)),
			isChanged: false,
		};
		this.#admissions.set(key, admission);
		return admission;
	}

	#mayKeep(subject: Subject, name: string, value: Json): boolean {
		const secondKey = name.includes(' ') ? name.slice(name.lastIndexOf(' ') + 1) : '';
		const second = secondKey === '' ? subject : this.#admissions.get(secondKey)?.subject;
		const {isPrivate} = this.#policy;
		return second !== undefined && !((isPrivate(subject) || isPrivate(second)) && holdsText(value));
	}

	#file(name: string): Cache<Stored> {
		const file = this.#files.get(name) ?? new Cache<Stored>(this.#root, `${folderName}/${name}`, build);
		this.#files.set(name, file);
		return file;
	}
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
