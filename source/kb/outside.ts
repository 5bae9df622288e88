import fs from 'node:fs';
import path from 'node:path';
import {groupBy, unique} from '../support/collections.ts';
import {foldName, stemOf} from '../support/file-names.ts';
import {ancestorsOf, isCheckout, isFolder, realOrResolved} from '../support/files.ts';
import {lazy, memoize, memoizeText} from '../support/memoize.ts';
import {findProjectsOfMemory} from './instruction-files.ts';
import type {Kb} from './kb.ts';
import {Walker} from './walk.ts';

/** A code base may be huge, and its documents lie near the top. */
const maxProjectDepth = 3;

/**
 * The files around a KB: the rest of its vault, and its project. Nothing is looked up until a link needs it.
 * Paths are relative to the KB unless said otherwise, so most start with `../`.
 */
export class Outside {
	readonly #kb: Pick<Kb, 'root' | 'notesFolder'>;
	/** The absolute path of the Obsidian vault that the KB is or lies in. */
	readonly vault: string | undefined;

	constructor({root, notesFolder}: Kb) {
		this.#kb = {root, notesFolder};
		this.vault = ancestorsOf(root).find(folder => isFolder(path.join(folder, '.obsidian')));
	}

	/** The absolute paths of the projects that the KB belongs to. */
	readonly projects = lazy((): string[] => {
		const above = ancestorsOf(this.#kb.root);
		const clientFolder = above.find(folder => /^\.(claude|serena)$/.test(path.basename(folder)));
		const owner = above.find(isCheckout) ?? (clientFolder && path.dirname(clientFolder));
		return [...findProjectsOfMemory(this.#kb.root), ...(owner ? [owner] : [])];
	});

	/** The absolute paths of the folders that a link's path may start from, the likeliest first. */
	readonly tops = lazy((): string[] => unique([this.vault ?? this.#kb.root, this.#kb.root, ...this.projects()]));

	/** The files of the vault, or beside the notes folder, that were not listed with the KB. */
	readonly paths = lazy((): string[] => {
		const {root, notesFolder} = this.#kb;
		const top = this.vault ?? root;
		if (top === root && notesFolder === '') return [];
		const notes = `${path.relative(top, path.join(root, notesFolder)).replaceAll(path.sep, '/')}/`;
		return new Walker(top)
			.list('', folder => folder !== notes && (this.vault !== undefined || isWithinProjectDepth(folder)))
			.map(file => this.#relative(path.join(top, file.path)))
			.filter(file => this.#isUnlisted(file));
	});

	/** What the projects' own files are called. */
	readonly projectStems = lazy(() => {
		const files = this.projects().flatMap(project => new Walker(project).list('', isWithinProjectDepth));
		return new Set(files.map(file => stemOf(file.path)));
	});

	readonly #byName = lazy(() => groupBy(this.paths(), file => foldName(stemOf(file))));

	/** Those of `paths` that have a stem, as `foldName` sees it. */
	pathsNamed(stem: string): readonly string[] {
		return this.#byName().get(foldName(stem)) ?? [];
	}

	/** Whether a file that is no part of the KB exists. The disk is not asked about notes, which a draft may have removed. */
	has(file: string): boolean {
		return this.#isUnlisted(file) && this.#exists(file);
	}

	/** Any path as one from the KB. It may leave the KB and come back, by `..` or through a symlink. */
	readonly locate = memoizeText((file: string): string => {
		const absolute = path.resolve(this.#kb.root, file);
		const relative = this.#relative(absolute);
		return relative.startsWith('../') ? this.#relative(realOrResolved(absolute)) : relative;
	});

	readonly #exists = memoizeText((file: string) => fs.existsSync(path.resolve(this.#kb.root, file)));

	#relative(absolute: string): string {
		return path.relative(this.#kb.root, absolute).replaceAll(path.sep, '/');
	}

	#isUnlisted(file: string): boolean {
		return (
			/(^|\/)(\.[^/]+|node_modules)\//.test(file) || (file.includes('/') && !file.startsWith(this.#kb.notesFolder))
		);
	}
}

function isWithinProjectDepth(folder: string): boolean {
	return folder.split('/').length - 1 <= maxProjectDepth;
}

// A pass copies its `Kb` for each new decision, and the copies share their surroundings.
const cacheOf = memoize((_surroundings: Kb['surroundings']): {outside?: Outside} => ({}));

export function outsideOf(kb: Kb): Outside {
	const cache = cacheOf(kb.surroundings);
	cache.outside ??= new Outside(kb);
	return cache.outside;
}
