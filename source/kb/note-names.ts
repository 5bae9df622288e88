import {withoutTypePrefix} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {addTo, unique} from '../support/collections.ts';
import {foldName, stemOf} from '../support/file-names.ts';
import {lazy, memoize} from '../support/memoize.ts';

type Table = () => Map<string, Note[]>;

const titlesOf = memoize((note: Note) => [note.title, ...note.fields.aliases]);

const foldedNamesOf = memoize((note: Note) => [...shortNamesOf(note), ...titlesOf(note)].map(foldName));

const unprefixedNamesOf = memoize((note: Note) =>
	shortNamesOf(note).map(name => foldName(withoutTypePrefix(name, note.fields.type))),
);

function shortNamesOf({stem, fields}: Note): string[] {
	return [stem, fields.name ?? stem];
}

/** Every name that a link may call a file by. Each way of naming is indexed only when an earlier way has failed. */
export class NoteNames {
	readonly #byPath: Table;
	readonly #byStem: Table;
	readonly #byLastWord: Table;
	readonly #exact: readonly Table[];
	readonly #folded: Table;
	readonly #unprefixed: Table;
	readonly #types: () => string[];

	constructor(files: ReadonlyMap<string, Note>) {
		const targets = lazy(() => [...files.values()].filter(({role}) => role !== 'inbox' && role !== 'state'));
		const table = (namesOf: (note: Note) => readonly (string | undefined)[]): Table =>
			lazy(() => {
				const notes = new Map<string, Note[]>();
				for (const note of targets())
					for (const name of namesOf(note)) if (name) addTo(notes, name.normalize('NFC'), note);
				return notes;
			});

		this.#byPath = table(note => [note.path]);
		this.#byStem = table(note => [note.stem.toLowerCase()]);
		this.#byLastWord = table(({path}) => (path.includes(' ') ? [path.slice(path.lastIndexOf(' ') + 1)] : []));
		this.#exact = [table(note => [note.fields.name]), table(titlesOf)];
		this.#folded = table(foldedNamesOf);
		this.#unprefixed = table(unprefixedNamesOf);
		this.#types = lazy(() => unique(targets().map(note => note.fields.type)));
	}

	/** The file whose path is this one once its accents are composed. */
	atComposedPath(path: string): Note | undefined {
		return this.#byPath().get(path)?.[0];
	}

	/** The files that are called as a path's last part is, in any letter case. */
	withSameFileName(path: string): readonly Note[] {
		return this.#byStem().get(stemOf(path).toLowerCase()) ?? [];
	}

	/** The files whose path has spaces and ends in this word. */
	withLastWord(word: string): readonly Note[] {
		return this.#byLastWord().get(word) ?? [];
	}

	/** By stem, `name`, title or alias, ignoring case and `_` against `-`. */
	withFoldedName(name: string): readonly Note[] {
		return this.#folded().get(foldName(name)) ?? [];
	}

	/** By `name`, title or alias; then as `withFoldedName` does; then ignoring the type prefix too. */
	findBestMatches(name: string): readonly Note[] | undefined {
		for (const table of this.#exact) {
			const notes = table().get(name);
			if (notes) return notes;
		}
		const folded = foldName(name);
		const bare =
			this.#types()
				.map(type => withoutTypePrefix(folded, type))
				.find(other => other !== folded) ?? folded;
		return this.#folded().get(folded) ?? this.#unprefixed().get(folded) ?? this.#unprefixed().get(bare);
	}
}
