import {posix} from 'node:path';
import type {Link} from '../note/links.ts';
import {folderOf, foldName, stemOf, withoutTypePrefix} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {addTo, maxBy, unique} from '../support/collections.ts';
import {lazy} from '../support/memoize.ts';
import {isAscii} from '../support/text.ts';
import type {Kb} from './kb.ts';

/** `elsewhere` is a file that dream does not read, or a place outside the KB. Such a link is never broken. */
type Resolution = Note | 'elsewhere' | 'broken';

type Reference = Pick<Link, 'form' | 'target' | 'decomposed'>;

type Table = () => Map<string, Note[]>;

/** Finds what a link points at. Each way of naming a note is indexed only when an earlier way has failed. */
export class Resolver {
	readonly #kb: Kb;
	readonly #files: ReadonlyMap<string, Note>;
	readonly #byPath: Table;
	readonly #byStem: Table;
	readonly #exact: readonly Table[];
	readonly #folded: Table;
	readonly #unprefixed: Table;
	readonly #types: () => string[];
	readonly #otherNames: () => Set<string>;

	constructor(kb: Kb, files: ReadonlyMap<string, Note>) {
		const targets = lazy(() => [...files.values()].filter(({role}) => role !== 'inbox' && role !== 'state'));
		const table = (namesOf: (note: Note) => readonly (string | undefined)[]): Table =>
			lazy(() => {
				const notes = new Map<string, Note[]>();
				for (const note of targets())
					for (const name of namesOf(note)) if (name) addTo(notes, name.normalize('NFC'), note);
				return notes;
			});
		const titlesOf = (note: Note): string[] => [note.title, ...note.fields.aliases];
		const shortNamesOf = ({stem, fields}: Note): string[] => [stem, fields.name ?? stem];

		this.#kb = kb;
		this.#files = files;
		this.#byPath = table(note => [note.path]);
		this.#byStem = table(note => [note.stem]);
		this.#exact = [this.#byStem, table(note => [note.fields.name]), table(titlesOf)];
		this.#folded = table(note => [...shortNamesOf(note), ...titlesOf(note)].map(foldName));
		this.#unprefixed = table(note =>
			shortNamesOf(note).map(name => foldName(withoutTypePrefix(name, note.fields.type))),
		);
		this.#types = lazy(() => unique(targets().map(note => note.fields.type)));
		this.#otherNames = lazy(() => new Set([...kb.otherPaths].flatMap(path => [path, foldName(stemOf(path))])));
	}

	resolve({form, target, decomposed}: Reference, fromPath: string): Resolution {
		const twin = decomposed && this.#files.get(pathFrom(fromPath, withExtension(decomposed)));
		if (twin) return twin;
		const file = withExtension(target);
		const relative = pathFrom(fromPath, file);
		const byPath = this.#atPath(relative) ?? this.#atPath(file) ?? this.#atPath(this.#kb.notesFolder + file);
		if (byPath) return byPath;

		const stem = stemOf(file);
		const isBareName = !target.includes('/');
		if (form === 'mention') return (isBareName && this.#nearest(this.#byStem().get(stem), fromPath)) || 'elsewhere';

		const isByName = form === 'wiki' || form === 'field';
		if (!(isByName && isBareName) && this.#leavesKb(relative, target, fromPath)) return 'elsewhere';
		const found = (isByName && this.#byName(target.replace(/\.md$/, ''), fromPath)) || this.#byName(stem, fromPath);
		if (found) return found;
		return form === 'field' || this.#otherNames().has(foldName(stem)) ? 'elsewhere' : 'broken';
	}

	/** The note that a link points at, if it is one that dream has read. */
	noteAt(link: Reference, fromPath: string): Note | undefined {
		const resolution = this.resolve(link, fromPath);
		return typeof resolution === 'string' ? undefined : resolution;
	}

	/** The files that already answer to a name, in any letter case or Unicode form. */
	isNameTaken(name: string, except?: Note): boolean {
		const folded = foldName(name);
		return this.#otherNames().has(folded) || (this.#folded().get(folded) ?? []).some(note => note !== except);
	}

	#atPath(path: string): Note | 'elsewhere' | undefined {
		const note = this.#files.get(path) ?? (isAscii(path) ? undefined : this.#byPath().get(path)?.[0]);
		return note ?? (this.#kb.otherPaths.has(path) ? 'elsewhere' : undefined);
	}

	#byName(name: string, fromPath: string): Note | undefined {
		for (const table of this.#exact) {
			const notes = table().get(name);
			if (notes) return this.#nearest(notes, fromPath);
		}
		const folded = foldName(name);
		const bare =
			this.#types()
				.map(type => withoutTypePrefix(folded, type))
				.find(other => other !== folded) ?? folded;
		return this.#nearest(
			this.#folded().get(folded) ?? this.#unprefixed().get(folded) ?? this.#unprefixed().get(bare),
			fromPath,
		);
	}

	#nearest(notes: readonly Note[] | undefined, fromPath: string): Note | undefined {
		const from = folderOf(fromPath).split('/');
		return maxBy(notes?.slice(0, 500) ?? [], note => {
			const folders = folderOf(note.path).split('/');
			const shared = from.findIndex((folder, index) => folder !== folders[index]);
			return (shared === -1 ? from.length : shared) - (note.path === fromPath ? 0.5 : 0);
		});
	}

	#leavesKb(relative: string, target: string, fromPath: string): boolean {
		if (/^[/~]/.test(target) || /(^|\/)(\.[^/]+|node_modules)\//.test(relative)) return true;
		const isAtTop = !relative.includes('/') && !fromPath.includes('/');
		return !isAtTop && !relative.startsWith(this.#kb.notesFolder);
	}
}

function withExtension(target: string): string {
	return target.endsWith('.md') ? target : `${target}.md`;
}

function pathFrom(fromPath: string, file: string): string {
	const needsTidying = /^[./]|\/[./]/.test(file);
	return needsTidying ? posix.join(folderOf(fromPath), file) : folderOf(fromPath) + file;
}
