import type {Block} from '../note/blocks.ts';
import {findMarkPairs} from '../note/marks.ts';
import type {Note} from '../note/note.ts';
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
	return [
		...pieces.flatMap(({from, to}, index) => [
			insertAt(from, '~~'),
			insertAt(to, index === pieces.length - 1 ? `~~${remark}` : '~~'),
		]),
		...touched.filter(isVerbatim).map(place => remarkAfter(note, place, span, remark)),
	];
}

function isVerbatim({kind}: Place): boolean {
	return kind === 'code' || kind === 'html';
}

/** Nothing can be struck out inside code, so a line after the block repeats the words, struck out. */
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
		`${blank}\n${isFenced ? indent : ''}Above: ~~\`${words}\`~~${remark}${isLastOrParted ? '' : blank}`,
	);
}

function piecesOf({text, links}: Note, place: Place, span: Range): Range[] {
	const pairs = findMarkPairs(text, place);
	// Marks inside code or a link would be read as text, so those are struck out whole.
	const wholes = [...pairs.filter(({kind}) => kind === 'code' || kind === 'link'), ...links].filter(
		whole => overlaps(whole, span) && contains(place.content, whole),
	);
	const from = Math.min(Math.max(span.from, place.content.from), ...wholes.map(whole => whole.from));
	const to = Math.max(Math.min(span.to, place.content.to), ...wholes.map(whole => whole.to));

	const crossing = pairs
		.filter(pair => pair.kind === 'strikethrough' || !contains({from, to}, pair))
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
