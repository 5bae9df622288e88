import stringWidth from 'string-width';
import {maskSecrets} from '../../source/secrets/secrets.ts';
import {sumBy} from '../../source/support/collections.ts';
import {printable} from '../../source/support/text.ts';
import {emphasise, type Tone, tones} from './theme.ts';

/** Text that is safe to draw. Make one with `span`. */
export type Span = {readonly text: string; readonly tone: Tone};

export type Line = readonly Span[];

const graphemes = new Intl.Segmenter();

/** ASCII, and the symbols that the screens are drawn with. Most text is only these, and needs no measuring. */
const oneCellEach = /^[ -~·…❯←↑→↓─│┃█░]*$/;

/** Everything on a screen passes through here, where secrets are masked and control characters are shown as symbols. */
export function span(text: string, tone: Tone = 'plain'): Span {
	const flat = maskSecrets(text).replace(/\r?\n/g, ' ').replaceAll('\t', '  ');
	return {text: emphasise(printable(flat), tone), tone};
}

export function space(width: number): Span {
	return {text: ' '.repeat(Math.max(0, width)), tone: 'plain'};
}

export function cellsOf(text: string): number {
	return oneCellEach.test(text) ? text.length : stringWidth(text);
}

export function widthOf(line: Line): number {
	return sumBy(line, ({text}) => cellsOf(text));
}

/** The longest start of a text that fits, cut between whole characters. */
export function takeCells(text: string, width: number): string {
	if (oneCellEach.test(text)) return text.slice(0, Math.max(0, width));
	let [taken, used] = ['', 0];
	// Segmenting takes time by the square of the length, so it sees little more than can fit.
	for (const {segment} of graphemes.segment(text.slice(0, Math.max(0, width) * 8))) {
		used += cellsOf(segment);
		if (used > width) break;
		taken += segment;
	}
	return taken;
}

/** Cuts a line that is too wide, and ends it with an ellipsis. */
export function truncate(line: Line, width: number): Line {
	if (widthOf(line) <= width) return line;
	const kept: Span[] = [];
	let room = width - 1;
	for (const {text, tone} of room < 0 ? [] : line) {
		if (cellsOf(text) > room) return [...kept, {text: `${takeCells(text, room)}…`, tone}];
		kept.push({text, tone});
		room -= cellsOf(text);
	}
	return kept;
}

/** Exactly this wide. */
export function fitTo(line: Line, width: number): Line {
	const cut = truncate(line, width);
	return [...cut, space(width - widthOf(cut))];
}

/** One part at each end. The left gives way. */
export function spread(left: Line, right: Line, width: number): Line {
	return right.length === 0 ? left : [...fitTo(left, width - widthOf(right) - 1), space(1), ...right];
}

/** A horizontal rule, with words set into either end. */
export function rule(width: number, left: Line = [], right: Line = []): Line {
	const dashes = (count: number): Span => ({text: '─'.repeat(Math.max(0, count)), tone: 'muted'});
	const end = right.length > 0 ? [space(1), ...right, space(1), dashes(1)] : [];
	const start = left.length > 0 ? [dashes(1), space(1), ...truncate(left, width - widthOf(end) - 4), space(1)] : [];
	return [...start, dashes(width - widthOf(start) - widthOf(end)), ...end];
}

export function joinLines(parts: readonly Line[], separator: Span): Line {
	return parts.flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

export function paint(line: Line): string {
	return line.map(({text, tone}) => tones[tone](text)).join('');
}
