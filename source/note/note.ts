import type {Language} from '../language/languages.ts';
import {countBelow} from '../support/collections.ts';
import {type Day, dayOf} from '../support/days.ts';
import {stemOf} from '../support/file-names.ts';
import {MemoHolder} from '../support/memoize.ts';
import {cached} from '../support/result-cache.ts';
import {oneLine} from '../support/text.ts';
import {type Block, blockText, readBlocks} from './blocks.ts';
import {type Claim, readClaims} from './claims.ts';
import {findConflictMarkers} from './conflict-markers.ts';
import type {TextFormat} from './encoding.ts';
import {type Fields, readFields} from './fields.ts';
import {type Frontmatter, readFrontmatter} from './frontmatter.ts';
import {type Link, readLinks, withoutLinkMarkup} from './links.ts';
import {findLockedRanges} from './locked.ts';
import {humanize} from './names.ts';
import {partlyOutdated, supersededOn} from './retired.ts';
import {applySplices, type Range, rangeAt, type Splice, splitLines} from './splice.ts';

/**
 * A `document` is markdown that dream reads and never changes, such as a README. Only a correction changes an
 * `instruction`. A file of `entries` is a memory that is no index.
 */
export type Role = 'note' | 'index' | 'entries' | 'inbox' | 'state' | 'document' | 'instruction';

/** What sets apart a note that lives in part of a file. Its path is `<file>:<line>`. */
type Entry = {
	readonly file: string;
	/** Its first line, as the file is on disk. */
	readonly line: number;
	/** Its text opens with the headings and the lead-in that it stands under, where a note has its frontmatter. */
	readonly bodyFrom: number;
	readonly type?: string;
	/** Set where it is too short to show its own. */
	readonly language?: Language;
	/** The lines outside it that may go with it: its marker and its lead-in. */
	readonly attached: readonly string[];
};

type NoteFile = {
	/** Relative to the KB, with forward slashes. */
	readonly path: string;
	/** Its path when the KB was loaded, or when this run created it. It names the note across moves. */
	readonly origin: string;
	readonly role: Role;
	readonly text: string;
	readonly format: TextFormat;
	/** For a note with no date that git holds unchanged, the time of its last commit. */
	readonly mtime: number;
	/** Why the file is never written or removed, such as "it is read-only". */
	readonly unwritable?: string;
	readonly entry?: Entry;
};

/** One markdown file, or one entry of a file. It is immutable, and parses each part of itself on first use. */
export class Note extends MemoHolder implements NoteFile {
	readonly path: string;
	readonly origin: string;
	readonly role: Role;
	readonly text: string;
	readonly format: TextFormat;
	readonly mtime: number;
	readonly unwritable: string | undefined;
	readonly entry: Entry | undefined;
	readonly frontmatter: Frontmatter | undefined;
	#fields?: Fields;
	#blocks?: readonly Block[];
	#claims?: readonly Claim[];
	#locked?: readonly Range[];
	#titleHeading?: Block | null;
	#lineEnds?: readonly number[];

	constructor(file: NoteFile) {
		super();
		this.path = file.path;
		this.origin = file.origin;
		this.role = file.role;
		this.text = file.text;
		this.format = file.format;
		this.mtime = file.mtime;
		this.unwritable = file.unwritable;
		this.entry = file.entry;
		this.frontmatter = file.entry ? undefined : readFrontmatter(file.text);
	}

	with(changes: Partial<NoteFile>): Note {
		return new Note({...this, ...changes});
	}

	/** The note after some splices. With none it is this very note, so nothing is parsed again. */
	edited(splices: readonly Splice[]): Note {
		return splices.length === 0 ? this : this.with({text: applySplices(this.text, splices)});
	}

	/** The file that holds it, as that is named on disk. */
	get file(): string {
		return this.entry?.file ?? this.origin;
	}

	/** The name of an entry's file says nothing about that entry. */
	get stem(): string {
		return this.entry ? '' : stemOf(this.path);
	}

	get bodyFrom(): number {
		return (this.entry ?? this.frontmatter)?.bodyFrom ?? 0;
	}

	get body(): string {
		return this.text.slice(this.bodyFrom);
	}

	get fields(): Fields {
		this.#fields ??= this.entry?.type
			? {...readFields(undefined), type: this.entry.type}
			: readFields(this.frontmatter);
		return this.#fields;
	}

	get blocks(): readonly Block[] {
		this.#blocks ??= this.entry
			? readBlocks(this.text, 0).filter(({from}) => from >= this.bodyFrom)
			: readBlocks(this.text, this.bodyFrom);
		return this.#blocks;
	}

	get claims(): readonly Claim[] {
		this.#claims ??= readClaims(this.text, this.blocks);
		return this.#claims;
	}

	get links(): readonly Link[] {
		return linksOf(this);
	}

	get locked(): readonly Range[] {
		this.#locked ??= findLockedRanges(this.text, () => this.blocks);
		return this.#locked;
	}

	get hasConflictMarkers(): boolean {
		return findConflictMarkers(this.text).length > 0;
	}

	/** A heading that opens the note and has no equal, so it names the note rather than a section. */
	get titleHeading(): Block | undefined {
		if (this.#titleHeading === undefined) this.#titleHeading = findTitle(this) ?? null;
		return this.#titleHeading ?? undefined;
	}

	get title(): string {
		if (this.entry) return withoutLinkMarkup(oneLine(this.claims[0]?.text ?? ''));
		const {title, name, type} = this.fields;
		if (title) return title;
		if (name?.includes(' ')) return name;
		return headingWordsOf(this) || humanize(name ?? this.stem, type);
	}

	/** The day that its age counts from. */
	get lastChanged(): Day {
		return this.fields.updated ?? this.fields.created ?? dayOf(this.mtime);
	}

	isLockedAt(position: number): boolean {
		return rangeAt(this.locked, position) !== undefined;
	}

	/** The line of its file, counted from 1. */
	lineAt(position: number): number {
		if (!this.entry) return this.#ownLineAt(position);
		return this.entry.line + Math.max(0, this.#ownLineAt(position) - this.#ownLineAt(this.bodyFrom));
	}

	#ownLineAt(position: number): number {
		this.#lineEnds ??= splitLines(this.text).map(({to}) => to);
		return Math.max(1, Math.min(countBelow(this.#lineEnds, position + 1) + 1, this.#lineEnds.length));
	}
}

const linksOf = cached('links', (note: Note) => readLinks(note.text, note.frontmatter, () => note.blocks));

const headingWordsOf = cached('titles', ({text, titleHeading}: Note): string =>
	titleHeading ? withoutLinkMarkup(blockText(text, titleHeading)) : '',
);

function findTitle({blocks, text, entry}: Note): Block | undefined {
	if (entry) return undefined;
	// The notice that a note is history stands above its title.
	const first = blocks.find(
		({from}) => !text.startsWith(supersededOn, from) && !text.startsWith(`${partlyOutdated}. `, from),
	);
	if (first?.kind !== 'heading') return undefined;
	return blocks.some(block => block !== first && block.level > 0 && block.level <= first.level) ? undefined : first;
}
