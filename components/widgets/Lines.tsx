import {Box, Text} from 'ink';
import type {ReactNode} from 'react';
import {type Line, paint, truncate} from '../text/line.ts';

type Props = {
	readonly lines: readonly Line[];
	readonly width: number;
	/** By default, as many rows as there are lines. */
	readonly height?: number;
};

/** Fills exactly its box: lines are cut to fit, never wrapped, so that no text can move what is around it. */
export function Lines({lines, width, height = lines.length}: Props): ReactNode {
	if (height <= 0 || width <= 0) return null;
	const rows = lines.slice(0, height).map(line => paint(truncate(line, width)));
	return (
		<Box width={width} height={height} flexShrink={0}>
			<Text>{rows.join('\n')}</Text>
		</Box>
	);
}
