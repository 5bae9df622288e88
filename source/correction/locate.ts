import type {Draft} from '../kb/draft.ts';
import {instructionFilesOf} from '../kb/instructions.ts';
import type {Note} from '../note/note.ts';
import type {Range} from '../note/splice.ts';
import {quoted, Rejection} from '../pass/rejection.ts';
import {escapeRegExp} from '../support/text.ts';
import type {Action, CorrectionEdit, Quote} from './correction.ts';

/** An edit with its place. That of a `supersede` is the start of the note. */
export type SpanEdit = Range & {readonly note: Note; readonly action: Action; readonly text: string};

/** Longer than any passage that one fact is about, and short enough for a pattern. */
const maxQuoteLength = 4000;

export function locateEdit(draft: Draft, {note: name, quote = '', action, text, range}: CorrectionEdit): SpanEdit {
	const note = findNote(draft, name);
	if (action === 'replace' && text === undefined) throw new Rejection(`its replace in ${note.origin} has no text`);
	// Whatever it is called, putting nothing in the place of some words removes them.
	const edit = {note, action: action === 'replace' && text?.trim() === '' ? 'remove' : action, text: text ?? ''};
	// An entry has no description or index line to mark, so all of its words are retired.
	if (action === 'supersede' && note.entry)
		return {...edit, action: 'retire', from: note.bodyFrom, to: note.text.length};
	if (action === 'supersede') return {...edit, from: 0, to: 0};
	if (range) return {...edit, from: range.from, to: range.to};

	const [place, ...others] = findQuote(note, quote);
	if (others.length > 0) throw new Rejection(`${quoted(quote)} is in ${note.origin} ${others.length + 1} times`);
	return {...edit, ...place};
}

/** Evidence is not changed, so its words may stand more than once. */
export function locateEvidence(draft: Draft, {note: name, quote}: Quote): {note: Note; range?: Range} {
	const note = findNote(draft, name);
	return {note, range: quote === undefined ? undefined : findQuote(note, quote)[0]};
}

/** The name is only looked up among the loaded files and the instruction files, so no spelling of it can open another. */
export function findNote(draft: Draft, name: string): Note {
	const path = name.replaceAll('\\', '/').replace(/^\.\//, '');
	const note =
		draft.byOrigin(path) ??
		draft.byOrigin(draft.kb.notesFolder + path) ??
		instructionFilesOf(draft).find(({origin}) => origin === path);
	if (!note || note.role === 'state') throw new Rejection(`${quoted(name)} is not a note of this KB`);
	return note;
}

/** A model sees no line numbers, so it names an entry as `<file>#<some of its words>`. */
export function findNoteOrEntry(draft: Draft, name: string): Note {
	const entryFile = draft.entryFiles.find(({file}) => name.startsWith(`${file.origin}#`));
	if (!entryFile) return findNote(draft, name);
	const {file} = entryFile;
	const words = name.slice(file.origin.length + 1);
	const [entry, ...others] = new Set(findQuote(file, words).map(({to}) => entryFile.entryAt(to - 1)));
	if (!entry || others.length > 0) throw new Rejection(`${quoted(words)} is not in one entry of ${file.origin}`);
	return entry;
}

function findQuote(note: Note, quote: string): [Range, ...Range[]] {
	if (quote.trim() === '') throw new Rejection(`it quotes nothing of ${note.origin}`);
	if (quote.length > maxQuoteLength) throw new Rejection(`its quote of ${note.origin} is too long for one span`);
	const [first, ...others] = [...note.text.matchAll(patternFor(quote))].map(({0: found, index}) => ({
		from: index,
		to: index + found.length,
	}));
	if (!first) throw new Rejection(`${quoted(quote)} is not in ${note.origin}`);
	return [first, ...others];
}

/** A quote may be wrapped otherwise than its note, and lack the escapes that YAML gives a quotation mark. */
function patternFor(quote: string): RegExp {
	const wrap = String.raw`(?:[ \t]*\r?\n[\s>]*|[^\S\r\n]+)`;
	const source = quote
		.split(/(\s*\n[\s>]*|\s+)/)
		.map((piece, index, {length}) => {
			if (index % 2 === 0) return escapeRegExp(piece).replaceAll('"', String.raw`\\?"`).replaceAll("'", "''?");
			const isAtEdge = (index === 1 && /^\s/.test(quote)) || (index === length - 2 && /\s$/.test(quote));
			return isAtEdge ? String.raw`(?:\s|^|$)` : wrap;
		})
		.join('');
	return new RegExp(source, 'g');
}
