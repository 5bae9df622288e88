import {type ReactNode, useLayoutEffect, useMemo} from 'react';
import type {Size} from '../terminal/use-size.ts';
import {fitTo, type Line, space} from '../text/line.ts';
import {Lines} from './Lines.tsx';
import type {Scroll} from './use-scroll.ts';

/** Lays something out for a width. It is called again only when it or the width changes. */
export type Content = (width: number) => readonly Line[];

type Props = Size & {readonly content: Content; readonly scroll: Scroll};

/** A window on some lines, with a scroll bar when there are more than fit. */
export function Pane({content, scroll, width, height}: Props): ReactNode {
	const inner = width - 3;
	const lines = useMemo(() => content(inner), [content, inner]);
	const last = Math.max(0, lines.length - height);
	const offset = Math.min(scroll.offset, last);
	useLayoutEffect(() => {
		scroll.limits.current = {last, page: Math.max(1, height - 1)};
	});

	const thumbHeight = Math.max(1, Math.floor((height * height) / lines.length));
	const thumbTop = Math.round((offset / last) * (height - thumbHeight));
	const barAt = (row: number): Line =>
		row >= thumbTop && row < thumbTop + thumbHeight ? [{text: '┃', tone: 'accent'}] : [{text: '│', tone: 'muted'}];
	const rows = lines
		.slice(offset, offset + height)
		.map((line, row) => [space(1), ...(last > 0 ? [...fitTo(line, inner), space(1), ...barAt(row)] : line)]);
	return <Lines lines={rows} width={width} height={height} />;
}
