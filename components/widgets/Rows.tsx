import type {ReactNode} from 'react';
import type {Size} from '../terminal/use-size.ts';
import {fitTo, type Line, space, span, spread, widthOf} from '../text/line.ts';
import {Lines} from './Lines.tsx';

/** One item of a list. */
export type Row = {
	/** A tick or an answer. */
	readonly mark: Line;
	readonly title: string;
	/** Why it is in the list. */
	readonly detail: string;
	/** At the right. */
	readonly tag?: Line;
};

export type RowsProps<Item> = {
	readonly list: {readonly items: readonly Item[]; readonly cursor: number};
	readonly rowOf: (item: Item) => Row;
};

type Props<Item> = Size & RowsProps<Item> & {readonly linesEach: 1 | 2};

/** Draws only the rows in view, so a list of any length costs the same. The cursor stays near the middle. */
export function Rows<Item>({list: {items, cursor}, rowOf, linesEach, width, height}: Props<Item>): ReactNode {
	const count = Math.max(1, Math.floor(height / linesEach));
	const first = Math.max(0, Math.min(cursor - Math.floor(count / 2), items.length - count));
	const rows = items.slice(first, first + count).map(item => rowOf(item));
	const titleWidth = Math.min(Math.floor(width * 0.55), Math.max(0, ...rows.map(({title}) => widthOf([span(title)]))));

	const lines = rows.flatMap(({mark, title, detail, tag = []}, index): Line[] => {
		const isCurrent = first + index === cursor;
		const lead = [span(isCurrent ? '❯ ' : '  ', 'selected'), ...mark, space(mark.length > 0 ? 1 : 0)];
		const [name, why] = [span(title, isCurrent ? 'selected' : 'plain'), span(detail, 'muted')];
		return linesEach === 1
			? [spread([...lead, ...fitTo([name], titleWidth), space(2), why], tag, width - 1)]
			: [spread([...lead, name], tag, width - 1), [space(widthOf(lead)), ...fitTo([why], width - widthOf(lead) - 1)]];
	});
	return (
		<Lines lines={items.length > 0 ? lines : [[span('  Nothing matches.', 'muted')]]} width={width} height={height} />
	);
}
