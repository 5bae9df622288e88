import {posix} from 'node:path';
import {isUrl, type Link} from '../note/link.ts';
import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {maxBy} from '../support/collections.ts';
import {foldName, stemOf} from '../support/file-names.ts';
import {lazy} from '../support/memoize.ts';
import {expandHome} from '../support/user-folders.ts';
import type {Kb} from './kb.ts';
import {NoteNames} from './note-names.ts';
import {type Outside, outsideOf} from './outside.ts';
import {withWholeName} from './whole-names.ts';

/** `elsewhere` is a file that dream does not read, or a place outside the KB. Such a link is never broken. */
type Resolution = Note | 'elsewhere' | 'broken';

type Found = Note | 'elsewhere' | undefined;

/** A link in a text, or one that is about to be written. */
type Reference = Link | Pick<Link, 'form' | 'target'>;

/** Thousands of folders may each have a file of one name, and every link to it would weigh them all. */
const maxFilesWithOneName = 500;

/** Finds what a link points at: first as a client would, by its path or the end of one, and then by any other name. */
export class Resolver {
	readonly #kb: Kb;
	readonly #root: string;
	readonly #files: ReadonlyMap<string, Note>;
	readonly #names: NoteNames;
	readonly #outside: Outside;
	readonly #otherNames: () => Set<string>;
	/** Most stages follow every link. */
	readonly #known = new Map<Reference, {readonly fromPath: string; readonly resolution: Resolution}>();

	constructor(kb: Kb, files: ReadonlyMap<string, Note>) {
		this.#kb = kb;
		this.#root = kb.root.replaceAll('\\', '/');
		this.#files = files;
		this.#names = new NoteNames(files);
		this.#outside = outsideOf(kb);
		this.#otherNames = lazy(() => new Set([...kb.otherPaths].map(path => foldName(stemOf(path)))));
	}

	resolve(reference: Reference, fromPath: string): Resolution {
		const known = this.#known.get(reference);
		if (known?.fromPath === fromPath) return known.resolution;
		const resolution = this.#find(reference, fromPath);
		this.#known.set(reference, {fromPath, resolution});
		return resolution;
	}

	#find(reference: Reference, fromPath: string): Resolution {
		const link: Reference & Partial<Link> = 'from' in reference ? this.withWholeName(reference) : reference;
		const {form, target, decomposed, isTentative, isHidden} = link;
		const file = withExtension(target);
		const asWritten = decomposed && this.#files.get(this.#pathFrom(fromPath, withExtension(decomposed)));
		const found = asWritten || this.#byPath(form, file, fromPath) || this.#byEnding(form, file, fromPath);
		if (found) return found;

		const isByName = form === 'wiki' || form === 'field';
		if (!isByName && (isTentative || !isUrl(link))) return 'elsewhere';
		if (!(isByName && !target.includes('/')) && this.#leavesKb(file, fromPath)) return 'elsewhere';
		const named =
			(isByName && this.#names.findBestMatches(file.slice(0, -3))) || this.#names.findBestMatches(stemOf(file));
		if (named) return this.#nearest(named, fromPath) ?? 'elsewhere';
		return isTentative || isHidden || this.isOtherFile(file) ? 'elsewhere' : 'broken';
	}

	/** The note that a link points at, if it is one that dream has read. */
	noteAt(link: Reference, fromPath: string): Note | undefined {
		const resolution = this.resolve(link, fromPath);
		return typeof resolution === 'string' ? undefined : resolution;
	}

	/** The link as it reads in this KB, where a name may hold a `#` or a space. */
	withWholeName(link: Link): Link {
		return withWholeName(link, this.#names);
	}

	/** The files that already answer to a name, in any letter case or Unicode form. */
	isNameTaken(name: string, except?: Note): boolean {
		const isInVault = this.#outside.vault !== undefined && this.#outside.pathsNamed(name).length > 0;
		return (
			isInVault ||
			this.#otherNames().has(foldName(name)) ||
			this.#names.withFoldedName(name).some(note => note !== except)
		);
	}

	/** Whether a client could take a note's file name for another file's. */
	hasAmbiguousFileName({path}: Note): boolean {
		return this.#names.withSameFileName(path).length + this.#inVault(path).length > 1;
	}

	/** Whether a file that was not read, in the KB or around it, is called so. */
	isOtherFile(file: string): boolean {
		const stem = stemOf(file);
		return (
			this.#otherNames().has(foldName(stem)) ||
			this.#outside.pathsNamed(stem).length > 0 ||
			this.#fromTops(file) === 'elsewhere'
		);
	}

	#byPath(form: Link['form'], file: string, fromPath: string): Found {
		if (/^~?\//.test(file)) return this.#at(this.#outside.locate(expandHome(file))) ?? this.#fromTops(file);
		const {vault} = this.#outside;
		// Obsidian tries the top of the vault before the link's own folder.
		const fromVault = vault && form === 'wiki' && !file.startsWith('.') && this.#at(this.#under(vault, file));
		const found = fromVault || this.#at(this.#pathFrom(fromPath, file));
		if (found || (form === 'import' && this.#files.get(fromPath)?.role !== 'note')) return found;
		const isFromTop = file.includes('/') && !/^\.\.?\//.test(file);
		return this.#at(file) ?? this.#at(this.#kb.notesFolder + file) ?? (isFromTop ? this.#fromTops(file) : undefined);
	}

	#byEnding(form: Link['form'], file: string, fromPath: string): Found {
		if (form === 'import' || /^(~|\.\.?)?\//.test(file)) return undefined;
		const candidates = [...this.#names.withSameFileName(file).slice(0, maxFilesWithOneName), ...this.#inVault(file)];
		const endingIn = (fold: (text: string) => string): typeof candidates =>
			candidates.filter(({path}) => fold(this.#absolute(path).normalize('NFC')).endsWith(fold(`/${file}`)));
		const exact = endingIn(text => text);
		const matches = exact.length > 0 || form === 'mention' ? exact : endingIn(text => text.toLowerCase());
		const nearest = this.#nearest(matches, fromPath);
		return nearest && (this.#files.get(nearest.path) ?? 'elsewhere');
	}

	#inVault(file: string): readonly {path: string}[] {
		return this.#outside.vault ? this.#outside.pathsNamed(stemOf(file)).map(path => ({path})) : [];
	}

	#fromTops(file: string): Found {
		return this.#outside
			.tops()
			.map(top => this.#at(this.#under(top, file)))
			.find(Boolean);
	}

	#at(path: string): Found {
		const note = this.#files.get(path) ?? this.#names.atComposedPath(path);
		return note ?? (this.#kb.otherPaths.has(path) || this.#outside.has(path) ? 'elsewhere' : undefined);
	}

	#nearest<File extends {path: string}>(files: readonly File[], fromPath: string): File | undefined {
		if (files.length < 2) return files[0];
		const from = folderOf(this.#absolute(fromPath)).split('/');
		return maxBy(files.slice(0, maxFilesWithOneName), ({path}) => {
			const folders = folderOf(this.#absolute(path)).split('/');
			const shared = from.findIndex((folder, index) => folder !== folders[index]);
			return (shared === -1 ? from.length : shared) - (path === fromPath ? 0.5 : 0) - folders.length / 1000;
		});
	}

	#leavesKb(file: string, fromPath: string): boolean {
		const relative = this.#pathFrom(fromPath, file);
		if (/^[/~]/.test(file) || /(^|\/)(\.[^/]+|node_modules)\//.test(relative)) return true;
		const isAtTop = !relative.includes('/') && !fromPath.includes('/');
		return !isAtTop && !relative.startsWith(this.#kb.notesFolder);
	}

	#pathFrom(fromPath: string, file: string): string {
		const path = folderOf(fromPath) + file;
		return /^[./]|\/[./]/.test(path) ? this.#outside.locate(path) : path;
	}

	#under(top: string, file: string): string {
		return this.#outside.locate(`${top}/${file}`);
	}

	#absolute(path: string): string {
		return path.startsWith('../') ? posix.join(this.#root, path) : `${this.#root}/${path}`;
	}
}

function withExtension(target: string): string {
	return target.endsWith('.md') ? target : `${target}.md`;
}
