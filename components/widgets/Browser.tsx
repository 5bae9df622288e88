import {Box} from 'ink';
import type {ReactNode} from 'react';
import type {Size} from '../terminal/use-size.ts';
import {rule} from '../text/line.ts';
import {Lines} from './Lines.tsx';
import {type Content, Pane} from './Pane.tsx';
import {Rows, type RowsProps} from './Rows.tsx';
import type {Scroll} from './use-scroll.ts';

type Props<Item> = Size & RowsProps<Item> & {readonly preview: Content; readonly scroll: Scroll};

/** From this width, two things fit side by side. */
const wideScreen = 120;

/** A list, with a preview of its current item beside it, or below it on a narrow screen. */
export function Browser<Item>({list, rowOf, preview, scroll, width, height}: Props<Item>): ReactNode {
	if (width < wideScreen) {
		const listHeight = Math.max(1, Math.min(list.items.length, Math.floor(height / 3)));
		return (
			<>
				<Rows list={list} rowOf={rowOf} linesEach={1} width={width} height={listHeight} />
				<Lines lines={[rule(width)]} width={width} />
				<Pane content={preview} scroll={scroll} width={width} height={height - listHeight - 1} />
			</>
		);
	}
	const listWidth = Math.floor(width * 0.4);
	return (
		<Box>
			<Rows list={list} rowOf={rowOf} linesEach={2} width={listWidth} height={height} />
			<Lines lines={Array.from({length: height}, () => [{text: '│', tone: 'muted'}])} width={1} />
			<Pane content={preview} scroll={scroll} width={width - listWidth - 1} height={height} />
		</Box>
	);
}
