import {hasOwnDate} from '../../source/compare/recency.ts';
import type {Note} from '../../source/note/note.ts';
import type {Contender, Proposal} from '../../source/pass/proposal.ts';
import {fitTo, joinLines, type Line, space, span, spread, widthOf} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {masked} from './masked.ts';
import {letterOf} from './merge.ts';

type Contenders = NonNullable<Proposal['contenders']>;

type Layout = {
	readonly width: number;
	/** The most rows to use. With room to spare, each note is shown around its disputed lines. */
	readonly height: number;
	/** Whether A is proposed as the winner. */
	readonly hasWinner: boolean;
};

const sideBySide = 100;

/** Two notes that disagree: side by side, or one above the other on a narrow screen. */
export function sidesLines(contenders: Contenders, {width, height, hasWinner}: Layout): Line[] {
	const isStacked = width < sideBySide;
	const column = isStacked ? width : Math.floor((width - 3) / 2);
	const [a = [], b = []] = contenders.map((contender, index) => {
		const rows = isStacked ? Math.floor(height / 2) : height;
		const head = headingOf(contender.note, index, hasWinner && index === 0, column);
		return [...head, ...bodyOf(contender, column, rows - head.length)];
	});
	if (isStacked) return [...a, ...b];
	return Array.from({length: Math.max(a.length, b.length)}, (_, row) => [
		...fitTo(a[row] ?? [], column),
		span(' │ ', 'muted'),
		...(b[row] ?? []),
	]);
}

function headingOf(note: Note, index: number, isWinner: boolean, width: number): Line[] {
	const {type, confidence, authority, pinned} = note.fields;
	const hasConfidence = note.frontmatter?.entries.some(({key}) => key === 'confidence');
	const facts = [
		...(isWinner ? [span('proposed winner', 'good')] : []),
		...[
			type !== 'unknown' && type,
			`${hasOwnDate(note) ? 'updated' : 'file time'} ${note.lastChanged}`,
			hasConfidence && `confidence ${confidence}`,
			authority && `authority ${authority}`,
			pinned && 'pinned',
		].flatMap(fact => (fact ? span(fact, 'muted') : [])),
	];
	const details = joinLines(
		facts.map(fact => [fact]),
		span(' · ', 'muted'),
	);
	const name = [letterOf(index), space(1), span(note.origin, 'strong')];
	return widthOf(name) + widthOf(details) < width ? [spread(name, details, width)] : [name, [space(2), ...details]];
}

function bodyOf(contender: Contender, width: number, height: number): Line[] {
	const passages = contender.passages.flatMap(({line, text}) =>
		wrap(markWords(text, contender.words), width, gutter(line)),
	);
	if (passages.length > height) return clip(passages, Math.max(1, height));
	const context = contextOf(contender.note, width, height - passages.length - 1);
	return context.length > 0 ? [...passages, [], ...context] : passages;
}

/** How the note opens, which says what it is about. */
function contextOf(note: Note, width: number, height: number): Line[] {
	const {fields, text, bodyFrom} = masked(note);
	const first = masked(note).lineAt(bodyFrom);
	const lines = text.slice(bodyFrom).split(/\r?\n/, Math.max(0, height) * 2);
	const rows = [
		...(fields.description ? wrap([span(fields.description, 'muted')], width, [span('about ', 'muted')]) : []),
		...lines.flatMap((line, index) => (line.trim() ? wrap([span(line, 'muted')], width, gutter(first + index)) : [])),
	];
	return height < 2 ? [] : clip(rows, height);
}

function clip(rows: readonly Line[], height: number): Line[] {
	if (rows.length <= height) return [...rows];
	return [...rows.slice(0, height - 1), [...(rows[height - 1] ?? []), span(' …', 'muted')]];
}

function gutter(line: number): Line {
	return [span(`${String(line).padStart(5)} `, 'muted')];
}

/** Marks whole words only, so that "5" is not marked inside "15". */
export function markWords(text: string, words: readonly string[]): Line {
	const escaped = words
		.filter(Boolean)
		.toSorted((a, b) => b.length - a.length)
		.map(word => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
	if (escaped.length === 0) return [span(text)];
	const pattern = new RegExp(`(?<![A-Za-z\\d])(${escaped.join('|')})(?![A-Za-z\\d])`, 'iu');
	return text.split(pattern).map((part, index) => span(part, index % 2 === 1 ? 'disputedWords' : 'plain'));
}
