import {detectLanguage} from '../../language/detect-language.ts';
import type {Language} from '../../language/languages.ts';
import {detectShortTexts} from '../../language/short-texts.ts';
import type {Block} from '../../note/blocks.ts';
import {removeRanges} from '../../note/claims.ts';
import {Note} from '../../note/note.ts';
import {type Range, rangeAt, type Splice} from '../../note/splice.ts';
import {groupBy} from '../../support/collections.ts';
import {digest} from '../../support/hash.ts';
import {lazy} from '../../support/memoize.ts';
import {userFileName} from '../roles.ts';
import {findEntries, type Place} from './find-entries.ts';
import type {MemoryFile} from './memory-file.ts';

/** What some edits make of entries, by their paths. A removed one has no value. */
export type EditedEntries = ReadonlyMap<string, Note | undefined>;

/** Every entry carries its headings, so a very long one is cut. */
const maxHeadingLength = 300;

/**
 * A file with its entries, each as a note of its own. The file is what is checked and written: an edit to an entry
 * becomes a splice of it, and its entries are then read again.
 */
export class EntryFile {
	readonly file: Note;
	readonly memory: MemoryFile;
	readonly #places: () => ReadonlyMap<Note, Place>;

	/** An entry that is among the `earlier` ones stays that very note, and so keeps its name and all that is known of it. */
	constructor(file: Note, memory: MemoryFile, earlier: () => readonly Note[] = () => []) {
		this.file = file;
		this.memory = memory;
		this.#places = lazy(() => readEntries(file, findEntries(file, memory), earlier()));
	}

	readonly entries = lazy((): readonly Note[] => [...this.#places().keys()]);

	readonly byPath = lazy((): ReadonlyMap<string, Note> => new Map(this.entries().map(entry => [entry.path, entry])));

	readonly #ranges = lazy(() => [...this.#places()].map(([entry, {from, to}]) => ({from, to, entry})));

	/** The entry that a position of the file is in. */
	entryAt(position: number): Note | undefined {
		return rangeAt(this.#ranges(), position)?.entry;
	}

	placeOf(entry: Note): Place | undefined {
		return this.#places().get(entry);
	}

	/** The same memory in another text of its file. */
	with(file: Note, edited: EditedEntries = new Map()): EntryFile {
		if (file === this.file) return this;
		return new EntryFile(file, this.memory, () =>
			this.entries().flatMap(entry => (edited.has(entry.path) ? (edited.get(entry.path) ?? []) : entry)),
		);
	}

	/** The splices of the file that make these edits. A marker goes with its entry, and a lead-in with the last of its list. */
	splicesFor(edited: EditedEntries): Splice[] {
		const {text} = this.file;
		const splices: Splice[] = [];
		const gone = new Set<Place>();
		for (const [path, result] of edited) {
			const entry = this.byPath().get(path);
			const place = entry && this.placeOf(entry);
			if (place && !result) gone.add(place);
			else if (place && result && result.body !== entry.body)
				splices.push({from: place.from, to: place.from + ownText(text, place).length, text: result.body.trimEnd()});
		}
		const blocksByLead = groupBy(gone.size > 0 ? this.file.blocks : [], block => (block.item ? block.lead : undefined));
		const bareLeads = [...groupBy([...this.#places().values()], ({lead}) => lead)].flatMap(([lead, places]) => {
			const isBare = lead && places.every(place => gone.has(place));
			// An index line in the same list is no entry, and still needs its lead-in.
			return isBare && (blocksByLead.get(lead)?.length ?? 0) <= places.length ? lead : [];
		});
		const ranges = [...gone].map(({from, to, marker}): Range => ({from: marker?.from ?? from, to}));
		return [
			...splices,
			...removeRanges(
				text,
				[...ranges, ...bareLeads].sort((a, b) => a.from - b.from),
			),
		];
	}
}

function readEntries(file: Note, places: readonly Place[], earlier: readonly Note[]): Map<Note, Place> {
	const languages = detectShortTexts(
		places.map(place => ownText(file.text, place)),
		detectLanguage(file.body),
	);
	const fresh = places.map((place, index) => ({place, entry: entryOf(file, place, languages[index])}));
	// Reversed, so that copies of one text are taken in order.
	const unused = groupBy(earlier.toReversed(), keyOf);
	const matched = fresh.map(({entry}) => unused.get(keyOf(entry))?.pop());
	const free = new Set([...unused.values()].flat());
	const successors = new Map(earlier.map((entry, index) => [earlier[index - 1]?.path, entry]));
	const names = new Set(earlier.map(({path}) => path));

	let previous: Note | undefined;
	return new Map(
		fresh.map(({place, entry}, index) => {
			const reworded = successors.get(previous?.path);
			previous = matched[index] ?? (reworded && free.delete(reworded) ? named(entry, reworded) : renamed(entry, names));
			return [previous, place];
		}),
	);
}

function keyOf({text, unwritable = '', entry}: Note): string {
	return [text, unwritable, ...(entry?.attached ?? [])].join('\0');
}

/** An entry whose words were changed in the file keeps the name and line that it has on disk. */
function named(note: Note, {path, entry}: Note): Note {
	return note.with({path, origin: path, entry: note.entry && entry && {...note.entry, line: entry.line}});
}

/** An entry that this run adds may stand on the line that another has on disk. */
function renamed(note: Note, names: Set<string>): Note {
	let {path} = note;
	while (names.has(path)) path += '+';
	names.add(path);
	return path === note.path ? note : note.with({path, origin: path});
}

function entryOf(file: Note, place: Place, language: Language | undefined): Note {
	const {text, format, mtime} = file;
	const {from, headings, lead, marker} = place;
	const context = [...headings, ...(lead ? [lead] : [])].map(block => `${contextLine(text, block)}\n\n`).join('');
	const line = file.lineAt(from);
	const path = `${file.origin}:${line}`;
	return new Note({
		path,
		origin: path,
		role: 'note',
		text: `${context}${ownText(text, place)}\n`,
		format,
		mtime,
		unwritable: whyFixed(file, place),
		entry: {
			file: file.origin,
			line,
			bodyFrom: context.length,
			type: file.path.endsWith(userFileName) ? 'user' : undefined,
			language,
			attached: [marker, lead].flatMap(block => (block ? ownText(text, block) : [])),
		},
	});
}

function ownText(text: string, {from, to}: Range): string {
	return text.slice(from, to).trimEnd();
}

function contextLine(text: string, block: Block): string {
	const line = ownText(text, block);
	return line.length <= maxHeadingLength ? line : `${line.slice(0, maxHeadingLength)} ${digest(line)}`;
}

function whyFixed(file: Note, {from, isLoadBearing}: Place): string | undefined {
	if (file.fields.pinned) return 'its file is pinned';
	if (file.isLockedAt(from)) return 'it is locked';
	return file.unwritable ?? (isLoadBearing ? 'what follows it would come under another heading or list' : undefined);
}
