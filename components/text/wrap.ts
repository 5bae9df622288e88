import {cellsOf, type Line, type Span, space, takeCells, truncate, widthOf} from './line.ts';

/** A run of spaces, or a word. Chinese and Japanese have no spaces, and may break after any character. */
const pieces = / +|[\u3000-\u9fff]\p{M}*|[^ \u3000-\u9fff]+/gu;

/** Breaks a line into rows. `lead` starts the first, and `rest` the others, which are by default indented to match. */
export function wrap(line: Line, width: number, lead: Line = [], rest: Line = [space(widthOf(lead))]): Line[] {
	const room = Math.max(2, width - widthOf(lead));
	if (widthOf(line) <= room) return [[...lead, ...line]];

	const rows: Span[][] = [[]];
	let used = 0;
	const breakRow = (): void => {
		rows.push([]);
		used = 0;
	};
	// A word that is wider than a row is cut across several.
	const put = ({text, tone}: Span): void => {
		let left = text;
		while (left !== '') {
			const isShort = left.length <= room * 8 && cellsOf(left) <= room;
			const part = isShort ? left : takeCells(left, room) || left.slice(0, room);
			append(rows.at(-1) ?? [], {text: part, tone});
			used += cellsOf(part);
			left = left.slice(part.length);
			if (left !== '') breakRow();
		}
	};
	for (const {text, tone} of line) {
		for (const [piece] of text.matchAll(pieces)) {
			if (piece.startsWith(' ') && used + piece.length > room) {
				used = room;
				continue;
			}
			if (used > 0 && used + cellsOf(piece.slice(0, room * 8)) > room) breakRow();
			put({text: piece, tone});
		}
	}
	return rows.map((row, index) => [...(index === 0 ? lead : rest), ...row]);
}

/** At most `height` rows, with an ellipsis if there were more. */
export function clip(rows: readonly Line[], height: number, width: number): Line[] {
	if (rows.length <= height) return [...rows];
	return [...rows.slice(0, height - 1), truncate([...(rows[height - 1] ?? []), {text: ' …', tone: 'muted'}], width)];
}

function append(row: Span[], {text, tone}: Span): void {
	const last = row.at(-1);
	if (last?.tone === tone) row[row.length - 1] = {text: last.text + text, tone};
	else row.push({text, tone});
}
