import {hasOwnDate} from '../../source/compare/recency.ts';
import {headingsOver} from '../../source/kb/entries/headings.ts';
import type {Note} from '../../source/note/note.ts';
import type {Contender, Proposal} from '../../source/pass/proposal.ts';
import {escapeRegExp, oneLine} from '../../source/support/text.ts';
import {fitTo, type Line, space, span, widthOf} from '../text/line.ts';
import {clip, wrap} from '../text/wrap.ts';
import {reasonLines} from './evidence.ts';
import {masked} from './masked.ts';
import {letterOf} from './merge.ts';

const sideBySide = 100;

/**
 * Why a question is asked, and its two notes: side by side, or one above the other on a narrow screen. The disputed
 * sentences come whole, and what they leave of `height` is filled with the start of each note.
 */
export function sidesLines(question: Proposal, width: number, height: number): Line[] {
	const reason = reasonLines(question, width);
	const isStacked = width < sideBySide;
	const column = isStacked ? width : Math.floor((width - 3) / 2);
	const rowsEach = Math.floor((height - reason.length) / (isStacked ? 2 : 1));
	const [a = [], b = []] = (question.contenders ?? []).map((contender, index) => {
		const head = headingOf(contender.note, index, index === 0 && !question.isUnranked, column);
		return [...head, ...bodyOf(contender, column, rowsEach - head.length)];
	});
	if (isStacked) return [...reason, ...a, ...b];
	const rows = Array.from({length: Math.max(a.length, b.length)}, (_, row) => [
		...fitTo(a[row] ?? [], column),
		span(' │ ', 'muted'),
		...(b[row] ?? []),
	]);
	return [...reason, [], ...rows];
}

function headingOf(note: Note, index: number, isWinner: boolean, width: number): Line[] {
	const {type, confidence, authority, pinned} = note.fields;
	const hasConfidence = note.frontmatter?.entries.some(({key}) => key === 'confidence');
	const facts = [
		headingsOver(note),
		type !== 'unknown' && type,
		`${hasOwnDate(note) ? 'updated' : 'file time'} ${note.lastChanged}`,
		hasConfidence && `confidence ${confidence}`,
		authority && `authority ${authority}`,
		pinned && 'pinned',
	];
	const name = [letterOf(index), space(1), span(note.origin, 'strong')];
	const winner = isWinner ? [span('proposed winner', 'good')] : [];
	const details = span(facts.filter(Boolean).join(' · '), 'muted');
	const fitsBeside = widthOf([...name, ...winner]) + 2 <= width;
	return fitsBeside
		? [[...name, space(2), ...winner], ...wrap([details], width, [space(2)])]
		: [
				...wrap(name, width, [], [space(2)]),
				...wrap(isWinner ? [...winner, space(2), details] : [details], width, [space(2)]),
			];
}

function bodyOf(contender: Contender, width: number, height: number): Line[] {
	const passages = contender.passages.flatMap(({line, text}) =>
		wrap(markWords(text, contender.words), width, gutter(line)),
	);
	const context = contextOf(contender, width, height - passages.length - 1);
	return context.length > 0 ? [...passages, [], ...context] : passages;
}

/** How the note opens, which says what it is about, without the lines that are quoted already. */
function contextOf({note: unmasked, passages}: Contender, width: number, height: number): Line[] {
	if (height < 2) return [];
	const note = masked(unmasked);
	const {fields, body, bodyFrom} = note;
	const isNew = (line: string): boolean => passages.every(({text}) => !text.includes(oneLine(line)));
	const first = note.lineAt(bodyFrom);
	const lines = body.split(/\r?\n/, height * 2);
	const rows = [
		...(fields.description ? wrap([span(fields.description, 'muted')], width, [span('about ', 'muted')]) : []),
		...lines.flatMap((line, index) => (isNew(line) ? wrap([span(line, 'muted')], width, gutter(first + index)) : [])),
	];
	return clip(rows, height, width);
}

function gutter(line: number): Line {
	return [span(`${String(line).padStart(5)} `, 'muted')];
}

/** Marks whole words only, so that "5" is not marked inside "15". */
function markWords(text: string, words: readonly string[]): Line {
	const escaped = words
		.filter(Boolean)
		.toSorted((a, b) => b.length - a.length)
		.map(escapeRegExp);
	if (escaped.length === 0) return [span(text)];
	const pattern = new RegExp(`(?<![A-Za-z\\d])(${escaped.join('|')})(?![A-Za-z\\d])`, 'iu');
	return text.split(pattern).map((part, index) => span(part, index % 2 === 1 ? 'disputedWords' : 'plain'));
}
