import {type Edit, rewrite} from '../../kb/edits.ts';
import {insertionOf} from '../../kb/entries/append-entry.ts';
import {createRoomTaker} from '../../kb/entries/budget.ts';
import type {EntryFile} from '../../kb/entries/entry-file.ts';
import type {Note} from '../../note/note.ts';
import {removal} from '../../pass/proposal.ts';
import {entryLine, entrySources} from '../index/listing.ts';
import type {Capture} from './capture.ts';
import type {Placed} from './place-items.ts';

type Placement = Pick<Placed, 'note' | 'edits' | 'removes' | 'sources' | 'reason' | 'lacksRoom'>;

/** An entry has no place for fields, and these only file a fact. */
const filingKeys = new Set(['source', 'type', 'tags', 'description']);

/** Whether an item can be an entry. A line that links a note would be an index line. */
export function fitsEntry({words}: Capture): boolean {
	const hasOnlyFilingKeys = (words.frontmatter?.entries ?? []).every(({key}) => filingKeys.has(key));
	return hasOnlyFilingKeys && words.links.every(({target}) => /^[a-z]+:/i.test(target));
}

/** Adds items to a file of entries in turn, while it has room. One that is not `isReady` waits anyway, and takes none. */
export class EntryPlacer {
	readonly #home: EntryFile;
	readonly #takeRoom: ReturnType<typeof createRoomTaker>;
	#isFirst = true;

	constructor(home: EntryFile) {
		this.#home = home;
		this.#takeRoom = createRoomTaker(home);
	}

	addEntry({file, words}: Capture, isReady: boolean): Placement {
		const {description = ''} = words.fields;
		const body = words.body.trim();
		const text = body.includes(description) ? body : `${description.replace(/(?<=[\p{L}\p{N}])$/u, '.')} ${body}`;
		const fields = (words.frontmatter?.entries ?? []).filter(({key}) => filingKeys.has(key));
		const removes = fields.map(({from, to}) => removal(file, words.text.slice(from, to)));
		return {...this.#add(text, isReady), note: this.#home.file, removes};
	}

	/** Links the note that an item becomes, which its agent would otherwise never read. */
	addLink(note: Note, creation: Edit, isReady: boolean): Placement {
		const added = this.#add(entryLine(this.#home.file.path, note).slice('- '.length).trimEnd(), isReady);
		return {...added, note, edits: [creation, ...added.edits], removes: [], sources: entrySources(note)};
	}

	#add(text: string, isReady: boolean): Pick<Placement, 'edits' | 'reason' | 'lacksRoom'> {
		const {file} = this.#home;
		const insertion = insertionOf(this.#home, text, this.#isFirst);
		const edits = [rewrite(file, [insertion])];
		if (!isReady) return {edits};
		const budget = this.#takeRoom(insertion.text);
		if (budget) return {edits, lacksRoom: true, reason: `would take ${file.path} over its ${budget}`};
		this.#isFirst = false;
		return {edits};
	}
}
