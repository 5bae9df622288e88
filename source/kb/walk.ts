import fs from 'node:fs';
import path from 'node:path';
import {compareText} from '../support/collections.ts';
import {describeCause, UsageError} from '../support/errors.ts';
import {isInside, realPath} from '../support/files.ts';
import {formatNumber} from '../support/text.ts';
import {type Finding, fileFinding} from './finding.ts';

export type ListedFile = {
	/** Relative to the KB, with forward slashes. */
	readonly path: string;
	/** Reached through a symlink that leaves the KB. */
	readonly isOutside: boolean;
	/** The file in the KB that this symlink stands for. */
	readonly aliasOf?: string;
};

export const maxNotes = 200_000;

/** Lists the files under some folders of a KB, in order. Dot-files and `node_modules` are left out. */
export class Walker {
	readonly findings: Finding[] = [];
	readonly #root: string;
	readonly #visitedOutside = new Set<string>();
	#markdownFiles = 0;

	constructor(root: string) {
		this.#root = root;
	}

	/** `folder` is empty or ends in a slash. */
	list(folder: string, shouldEnter: (folder: string) => boolean = () => true): ListedFile[] {
		const files: ListedFile[] = [];
		const start = path.join(this.#root, folder);
		if (fs.existsSync(start)) this.#enter(folder, !isInside(this.#root, realPath(start)), shouldEnter, files);
		return files;
	}

	#enter(folder: string, isOutside: boolean, shouldEnter: (folder: string) => boolean, files: ListedFile[]): void {
		for (const entry of this.#read(folder)) {
			if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
			const name = folder + entry.name;
			const link = entry.isSymbolicLink() ? this.#follow(name) : undefined;
			const kind = link?.stats ?? entry;
			const leaves = isOutside || (link !== undefined && !isInside(this.#root, link.target));

			if (kind.isFile()) {
				this.#count(name);
				const aliasOf = link && !leaves ? path.relative(this.#root, link.target).replaceAll(path.sep, '/') : undefined;
				files.push({path: name, isOutside: leaves, aliasOf});
			} else if (kind.isDirectory() && shouldEnter(`${name}/`) && (!link || this.#isNewOutside(link.target))) {
				this.#enter(`${name}/`, leaves, shouldEnter, files);
			}
		}
	}

	#read(folder: string): fs.Dirent[] {
		try {
			return fs
				.readdirSync(path.join(this.#root, folder), {withFileTypes: true})
				.sort((a, b) => compareText(a.name, b.name));
		} catch (error) {
			if (folder === '' || folder === 'memory/') {
				throw new UsageError(
					`${path.join(this.#root, folder)} cannot be read: ${describeCause(error)}`,
					'Check its permissions.',
				);
			}
			this.findings.push(
				fileFinding('unreadable', 'error', folder, `The folder was skipped: ${describeCause(error)}.`),
			);
			return [];
		}
	}

	#follow(name: string): {target: string; stats: fs.Stats} | undefined {
		try {
			const target = realPath(path.join(this.#root, name));
			return {target, stats: fs.statSync(target)};
		} catch (error) {
			this.findings.push(
				fileFinding('unreadable', 'warning', name, `The symlink was skipped: ${describeCause(error)}.`),
			);
			return undefined;
		}
	}

	/** A link to a folder in the KB, or above it, would list the same notes twice. */
	#isNewOutside(target: string): boolean {
		if (isInside(this.#root, target) || isInside(target, this.#root) || this.#visitedOutside.has(target)) return false;
		this.#visitedOutside.add(target);
		return true;
	}

	#count(name: string): void {
		if (name.endsWith('.md') && ++this.#markdownFiles > maxNotes) {
			throw new UsageError(
				`${this.#root} has more than ${formatNumber(maxNotes)} notes`,
				'Point dream at a smaller folder inside it.',
			);
		}
	}
}
