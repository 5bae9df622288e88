import {folderOf} from '../note/names.ts';
import type {Note} from '../note/note.ts';
import {compareText, groupBy} from '../support/collections.ts';
import {type Kb, sharedFolderOf} from './kb.ts';
import {Resolver} from './resolver.ts';
import {indexName, isReminder} from './roles.ts';

type DraftContents = {
	readonly kb: Kb;
	readonly files: ReadonlyMap<string, Note>;
	readonly removed?: ReadonlyMap<string, string | undefined>;
	readonly relinked?: ReadonlySet<string>;
};

/** The whole KB in memory. It is immutable, and drafts share the notes that did not change. */
export class Draft {
	readonly kb: Kb;
	/** By current path. */
	readonly files: ReadonlyMap<string, Note>;
	/** The origin of each file that this run removed, and of the note that took its place. */
	readonly removed: ReadonlyMap<string, string | undefined>;
	/** The origins of notes whose links followed a move or removal. */
	readonly relinked: ReadonlySet<string>;
	#groups?: Map<string, Note[]>;
	#byOrigin?: Map<string, Note>;
	#resolver?: Resolver;

	constructor({kb, files, removed = new Map(), relinked = new Set()}: DraftContents) {
		this.kb = kb;
		this.files = files;
		this.removed = removed;
		this.relinked = relinked;
		kb.cache?.admit(files.values());
	}

	with(changes: Partial<DraftContents>): Draft {
		return new Draft({...this, ...changes});
	}

	/** In path order, without the reminder. */
	get notes(): readonly Note[] {
		return this.#group('note');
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

	byOrigin(origin: string): Note | undefined {
		const unmoved = this.files.get(origin);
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
