import {isSuperseded} from '../compare/conflicts/supersession.ts';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';
import {currentTextOf} from '../note/retired.ts';
import {type Range, rangeAt, splitLines} from '../note/splice.ts';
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
};

const summaryKeys = new Set(['description', 'title']);

/** All that the KB tells as current: descriptions, headings, sentences, rows, lines of code and lines of the index. */
export function passagesIn({texts, instructions}: Draft): Passage[] {
	return [...texts.filter(note => !isSuperseded(note)), ...instructions].flatMap(passagesOf);
}

export const passagesOf = memoize((note: Note): Passage[] => {
	const passage = (kind: Passage['kind'], {from, to}: Range): Passage => ({
		note,
		kind,
		from,
		to,
		text: currentTextOf(note, {from, to}),
	});
	const fields = (note.frontmatter?.entries ?? []).filter(
		({key, value}) => summaryKeys.has(key) || (key === 'name' && String(value).includes(' ')),
	);
	const inBody =
		note.role === 'index'
			? note.blocks.map(({content}) => passage('summary', content))
			: note.claims.flatMap(claim => {
					if (claim.block.kind === 'code') return linesOf(note, claim).map(line => passage('code', line));
					return passage(claim.block === note.titleHeading ? 'summary' : 'text', claim);
				});
	return [...fields.map(entry => passage('summary', wordsOfField(note, entry))), ...inBody].filter(({text}) =>
		/[\p{L}\p{N}]/u.test(text),
	);
});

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
