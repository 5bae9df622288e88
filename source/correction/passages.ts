import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Draft} from '../kb/draft.ts';
import type {EntryFile} from '../kb/entries/entry-file.ts';
import type {Block} from '../note/blocks.ts';
import type {Note} from '../note/note.ts';
import {currentTextOf} from '../note/retired.ts';
import {type Range, rangeAt, splitLines} from '../note/splice.ts';
import {groupBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import type {CorrectionEdit} from './correction.ts';
import {wordsOfField} from './splice-field.ts';

/** A place where a fact can stand. */
export type Passage = Range & {
	readonly note: Note;
	/** `summary` is a description, a title or a line of an index. */
	readonly kind: 'summary' | 'text' | 'code';
	/** Without what is retired. */
	readonly text: string;
	/** The entry that it is part of, in a file of entries. */
	readonly entry?: Note;
};

const summaryKeys = new Set(['description', 'title']);

/** All that the KB tells as current: descriptions, headings, sentences, rows, lines of code and lines of the index. */
export function passagesIn(draft: Draft): Passage[] {
	return [...draft.texts.filter(note => !isSuperseded(note)), ...draft.instructions].flatMap(note =>
		passagesOf(draft, note),
	);
}

export function passagesOf(draft: Draft, note: Note): Passage[] {
	const entryFile = draft.entryFileOf(note.path);
	return entryFile?.file === note ? passagesOfEntryFile(entryFile) : passagesOfNote(note);
}

const passagesOfNote = memoize((note: Note) => readPassages(note));

const passagesOfEntryFile = memoize((entryFile: EntryFile) => readPassages(entryFile.file, entryFile));

function readPassages(note: Note, entryFile?: EntryFile): Passage[] {
	const passage = (kind: Passage['kind'], {from, to}: Range): Passage => ({
		note,
		entry: entryFile?.entryAt(from),
		kind,
		from,
		to,
		text: currentTextOf(note, {from, to}),
	});
	const fields = (note.frontmatter?.entries ?? []).filter(
		({key, value}) => summaryKeys.has(key) || (key === 'name' && String(value).includes(' ')),
	);
	// The entries of an index, and their headings, sum up no note.
	const isIndexLine = ({kind, from}: Block): boolean =>
		note.role === 'index' && !(entryFile && (kind === 'heading' || entryFile.entryAt(from)));
	const inBody = [...groupBy(note.claims, ({block}) => block)].flatMap(([block, claims]) => {
		if (isIndexLine(block)) return passage('summary', block.content);
		if (block.kind === 'code') return claims.flatMap(claim => linesOf(note, claim)).map(line => passage('code', line));
		return claims.map(claim => passage(block === note.titleHeading ? 'summary' : 'text', claim));
	});
	return [...fields.map(entry => passage('summary', wordsOfField(note, entry))), ...inBody].filter(({text}) =>
		/[\p{L}\p{N}]/u.test(text),
	);
}

/** The edit that rewords a claim, which may be a note's description. */
export function replacementOf(note: Note, claim: Range, text: string): CorrectionEdit {
	const field = claim.from < note.bodyFrom && rangeAt(note.frontmatter?.entries ?? [], claim.from);
	return {note: note.origin, range: field ? wordsOfField(note, field) : claim, action: 'replace', text};
}

function linesOf({text}: Note, code: Range): Range[] {
	const source = text.slice(code.from, code.to);
	return splitLines(source).flatMap(({from, to}) => {
		const line = source.slice(from, to);
		const start = code.from + from + line.search(/\S|$/);
		return /^\s*(?:```|~~~)/.test(line) ? [] : {from: start, to: start + line.trim().length};
	});
}
