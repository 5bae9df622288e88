import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {compareText, groupBy} from '../support/collections.ts';
import type {EntryFile} from './entries/entry-file.ts';
import {type Kb, sharedFolderOf} from './kb.ts';
import {Resolver} from './resolver.ts';
import {indexName, isReminder} from './roles.ts';

type DraftContents = {
	readonly kb: Kb;
	readonly files: ReadonlyMap<string, Note>;
	readonly entryFiles?: readonly EntryFile[];
	readonly removed?: ReadonlyMap<string, string | undefined>;
	readonly relinked?: ReadonlySet<string>;
};

/** The whole KB in memory. It is immutable, and drafts share the notes that did not change. */
export class Draft {
	readonly kb: Kb;
	/** By current path. */
	readonly files: ReadonlyMap<string, Note>;
	/** Those of its files that are read as entries. */
	readonly entryFiles: readonly EntryFile[];
	/** The origin of each file that this run removed, and of the note that took its place. */
	readonly removed: ReadonlyMap<string, string | undefined>;
	/** The origins of notes whose links followed a move or removal. */
	readonly relinked: ReadonlySet<string>;
	#groups?: Map<string, Note[]>;
	#notes?: readonly Note[];
	#byOrigin?: Map<string, Note>;
	#resolver?: Resolver;

	constructor({kb, files, entryFiles = [], removed = new Map(), relinked = new Set()}: DraftContents) {
		this.kb = kb;
		this.files = files;
		this.entryFiles = entryFiles.flatMap(earlier => {
			const file = files.get(earlier.file.path);
			return file ? earlier.with(file) : [];
		});
		this.removed = removed;
		this.relinked = relinked;
		kb.cache?.admit(files.values());
	}

	with(changes: Partial<DraftContents>): Draft {
		return new Draft({...this, ...changes});
	}

	/** The entries as they stand in their files, and then the other notes. */
	get notes(): readonly Note[] {
		this.#notes ??= [...this.entryFiles.flatMap(({entries}) => entries()), ...this.noteFiles];
		return this.#notes;
	}

	/** The notes that are files, in path order, without the reminder. */
	get noteFiles(): readonly Note[] {
		return this.#group('note');
	}

	/** Each file of the memory whole: indexes, files of entries, and notes. */
	get texts(): readonly Note[] {
		return [...this.indexes, ...this.#group('entries'), ...this.noteFiles];
	}

	get reminders(): readonly Note[] {
		return this.#group('reminder');
	}

	get indexes(): readonly Note[] {
		return this.#group('index');
	}

	get inbox(): readonly Note[] {
		return this.#group('inbox');
	}

	get documents(): readonly Note[] {
		return this.#group('document');
	}

	/** Only a repository's draft holds any. */
	get instructions(): readonly Note[] {
		return this.#group('instruction');
	}

	get resolver(): Resolver {
		this.#resolver ??= new Resolver(this.kb, this.files);
		return this.#resolver;
	}

	/** The file or entry that has a path. */
	at(path: string): Note | undefined {
		return this.files.get(path) ?? this.entryFileOf(path)?.byPath().get(path);
	}

	/** The file of entries that has a path, or that holds the entry which has it. */
	entryFileOf(path: string): EntryFile | undefined {
		return this.entryFiles.find(({file}) => path === file.path || path.startsWith(`${file.path}:`));
	}

	/** The file on disk that a note of this name is, or is in. */
	fileNameOf(origin: string): string {
		return this.entryFileOf(origin)?.file.origin ?? origin;
	}

	byOrigin(origin: string): Note | undefined {
		const unmoved = this.at(origin);
		if (unmoved?.origin === origin) return unmoved;
		this.#byOrigin ??= new Map([...this.files.values()].map(note => [note.origin, note]));
		return this.#byOrigin.get(origin);
	}

	/** The note itself if it still exists, else whatever took its place in the end. */
	survivorOf(origin: string): Note | undefined {
		let current: string | undefined = origin;
		while (current !== undefined && this.removed.has(current)) current = this.removed.get(current);
		return current === undefined ? undefined : this.byOrigin(current);
	}

	/** The nearest folder above a file that has its own `MEMORY.md` or is shared with colleagues, or nothing for the top. */
	scopeOf(path: string): string {
		let folder = folderOf(path);
		while (folder !== '' && !this.#isScope(folder)) folder = folderOf(folder.slice(0, -1));
		return folder;
	}

	#isScope(folder: string): boolean {
		const index = folder + indexName;
		return this.files.has(index) || this.kb.otherPaths.has(index) || folder === sharedFolderOf(this.kb);
	}

	#group(name: string): readonly Note[] {
		this.#groups ??= groupBy(
			[...this.files.values()].sort((a, b) => compareText(a.path, b.path)),
			file => (isReminder(file) ? 'reminder' : file.role),
		);
		return this.#groups.get(name) ?? [];
	}
}
