import {anyOf} from '../language/word-lists.ts';
import {matchesOf} from '../support/text.ts';
import {findCodeSpans} from './inline.ts';
import {type Range, rangeAt} from './splice.ts';

// A full stop before a space, or a CJK stop.
const stop = /[.!?…।؟][)"'”’»*_]{0,4}(?=\s)|[。！？][」』）”]{0,2}/gu;
// A line break before a label such as `**Why:**` ends a sentence too.
const labelledLine = /\n(?:\*\*[^*\n]{1,40}(?::\*\*|\*\*:)|\p{Lu}[\p{L} ]{1,20}: )/u;
const stopOrLabel = new RegExp(String.raw`${stop.source}|\S(?=[ \t\r]{0,8}${labelledLine.source})`, 'gu');
const abbreviation = new RegExp(String.raw`(?:^|[\s(.])(?:\p{L}|${anyOf('abbreviations')})\.$`, 'iu');
// German writes an ordinal with a full stop: "am 3. Mai".
const afterOrdinal = new RegExp(String.raw`^ (?:${anyOf('monthAbbreviations', ['de'])}|\p{Ll})`, 'u');

/** Splits prose into sentences. When a stop is doubtful the sentence goes on, which keeps more words together. */
export function splitSentences(text: string, range: Range): Range[] {
	const source = text.slice(range.from, range.to);
	const boundaries = matchesOf(labelledLine.test(source) ? stopOrLabel : stop, source);
	const code = boundaries.length > 0 ? findCodeSpans(text, range) : [];
	const sentences: Range[] = [];
	let start = 0;

	const endAt = (end: number): void => {
		const piece = source.slice(start, end);
		const from = range.from + start + piece.search(/[^\s>]|$/);
		const to = range.from + start + piece.trimEnd().length;
		if (to > from) sentences.push({from, to});
		start = end;
	};

	for (const match of boundaries) {
		const end = match.index + match[0].length;
		const span = rangeAt(code, range.from + match.index);
		if (span && span.to > range.from + end) continue;
		if (match[0].includes(')') && /^[\s>]+\p{Ll}/u.test(source.slice(end, end + 40))) continue;
		if (match[0] !== '.' || endsSentence(source, end)) endAt(end);
	}
	endAt(source.length);
	return sentences;
}

function endsSentence(source: string, end: number): boolean {
	const before = source.slice(Math.max(0, end - 10), end);
	const after = source.slice(end, end + 12);
	if (/^[ \t\r]*\n\s*[^\p{Ll}\s]/u.test(after)) return true;
	const isOrdinal = /(?:^|\s)\d{1,2}\.$/.test(before) && afterOrdinal.test(after);
	return !isOrdinal && !abbreviation.test(before) && !before.endsWith('..');
}
