import type {Block} from '../note/blocks.ts';
import {findMarkPairs, type MarkPair} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
import {retiredAbove} from '../note/retired.ts';
import {contains, insertAt, overlaps, type Range, type Splice} from '../note/splice.ts';
import {oneLine} from '../support/text.ts';

type Place = Pick<Block, 'kind' | 'content'>;

/** Strikes a span out, piece by piece where it crosses other markup, and puts `remark` after it. */
export function spliceRetire(
	note: Note,
	span: Range,
	remark: string,
	places: readonly Place[] = note.blocks,
): Splice[] {
	const touched = places.filter(({content}) => overlaps(content, span));
	const pieces = touched.flatMap(place => (isVerbatim(place) ? [] : piecesOf(note, place, span)));
	const code = touched.flatMap(place => findMarkPairs(note.text, place)).filter(({kind}) => kind === 'code');
	return [
		...pieces.flatMap((piece, index) => strike(note.text, piece, code, index === pieces.length - 1 ? remark : '')),
		...touched.filter(isVerbatim).map(place => remarkAfter(note, place, span, remark)),
	];
}

/** Marks inside a code span would be read as text, so one that a piece starts or ends in is parted there. */
function strike(text: string, {from, to}: Range, code: readonly Range[], remark: string): Splice[] {
	const [opened, closed] = [from, to].map(edge => code.find(span => span.from < edge && edge < span.to));
	const opening = opened
		? [insertAt(opened.from + text.slice(opened.from, from).trimEnd().length, '`'), insertAt(from, '~~`')]
		: [insertAt(from, '~~')];
	const closing = closed
		? [insertAt(to, `\`~~${remark}`), insertAt(closed.to - text.slice(to, closed.to).trimStart().length, '`')]
		: [insertAt(to, `~~${remark}`)];
	return [...opening, ...closing];
}

/** The whole words of a code span that a span reaches into, with its backtick at an end that they reach. */
function wordsOfCode(text: string, code: MarkPair, span: Range): Range {
	const start = code.opening.to;
	const words = [...text.slice(start, code.closing.from).matchAll(/\S+/g)].map(({0: word, index}) => ({
		from: start + index,
		to: start + index + word.length,
	}));
	const struck = words.filter(word => overlaps(word, span));
	const [first, last] = [struck[0], struck.at(-1)];
	// A span in several backticks may hold one, which a part of it could not.
	if (!first || !last || start - code.from > 1 || text.slice(code.from, code.to).includes('\n')) return code;
	return {from: first === words[0] ? code.from : first.from, to: last === words.at(-1) ? code.to : last.to};
}

function isVerbatim({kind}: Place): boolean {
	return kind === 'code' || kind === 'html';
}

function remarkAfter({text}: Note, {content}: Place, span: Range, remark: string): Splice {
	const words = oneLine(
		text.slice(Math.max(span.from, content.from), Math.min(span.to, content.to)).replace(/^\s*[`~]{3,}.*|`/gm, ''),
	);
	const indent = text.slice(text.lastIndexOf('\n', content.from - 1) + 1, content.from).replace(/[^>]/g, ' ');
	const isFenced = /^[`~]{3}/.test(text.slice(content.from, content.from + 3));
	const blank = `\n${indent.trimEnd()}`;
	const isLastOrParted = /^\s*$|^[ \t]*\n[ \t>]*\n/.test(text.slice(content.to, content.to + 100));
	return insertAt(
		content.to,
		`${blank}\n${isFenced ? indent : ''}${retiredAbove(words)}${remark}${isLastOrParted ? '' : blank}`,
	);
}

function piecesOf({text, links}: Note, place: Place, span: Range): Range[] {
	const pairs = findMarkPairs(text, place);
	const isReached = (whole: Range): boolean => overlaps(whole, span) && contains(place.content, whole);
	// Marks would break a link, or a word of code, so those are struck out whole.
	const wholes = [
		...[...pairs.filter(({kind}) => kind === 'link'), ...links].filter(isReached),
		...pairs.filter(pair => pair.kind === 'code' && isReached(pair)).map(code => wordsOfCode(text, code, span)),
	];
	const from = Math.min(Math.max(span.from, place.content.from), ...wholes.map(whole => whole.from));
	const to = Math.max(Math.min(span.to, place.content.to), ...wholes.map(whole => whole.to));

	const crossing = pairs
		.filter(pair => pair.kind === 'strikethrough' || (pair.kind !== 'code' && !contains({from, to}, pair)))
		.flatMap(pair => (pair.kind === 'strikethrough' ? [pair] : [pair.opening, pair.closing]));
	const bars = place.kind === 'row' || place.kind === 'table-head' ? findBars(text, {from, to}) : [];
	const gaps = [...crossing, ...bars].filter(gap => overlaps(gap, {from, to})).sort((a, b) => a.from - b.from);
	return [...gaps, {from: to, to}]
		.map((gap, index) => trim(text, {from: gaps[index - 1]?.to ?? from, to: gap.from}))
		.filter(piece => /[\p{L}\p{N}]/u.test(text.slice(piece.from, piece.to)));
}

function findBars(text: string, {from, to}: Range): Range[] {
	return [...text.slice(from, to).matchAll(/(?<!\\)\|/g)].map(({index}) => ({
		from: from + index,
		to: from + index + 1,
	}));
}

function trim(text: string, {from, to}: Range): Range {
	const source = text.slice(from, Math.max(from, to));
	const start = from + (/^(?:\s|(?<=\n\s*)>|\[[ x]\] )*/.exec(source)?.[0].length ?? 0);
	return {from: start, to: Math.max(start, from + source.trimEnd().length)};
}
