import {Text} from 'ink';
import SelectInput, {type IndicatorProps, type ItemProps} from 'ink-select-input';
import {type ReactNode, useState} from 'react';
import type {Binding} from '../keys/binding.ts';
import {type Line, paint, span, truncate} from '../text/line.ts';

import type {Tone} from '../text/theme.ts';

const highlighted: Partial<Record<Tone, Tone>> = {plain: 'selected', muted: 'plain'};

type Props = {
	readonly options: readonly Line[];
	readonly index: number;
	readonly width: number;
	readonly height?: number;
};

/**
 * ink-select-input, with its index kept by `useSelection`. Left to read keys itself, it submits the previous item when
 * Down and Enter arrive together, and here that would delete the wrong note.
 */
export function Select({options, index, width, height = options.length}: Props): ReactNode {
	const first = Math.max(0, index - height + 1);
	const items = options.map((option, value) => {
		const line = value === index ? option.map(part => ({...part, tone: highlighted[part.tone] ?? part.tone})) : option;
		return {value, key: String(value), label: paint(truncate(line, width - 3))};
	});
	return (
		<SelectInput
			key={index}
			items={items.slice(first, first + height)}
			initialIndex={index - first}
			isFocused={false}
			indicatorComponent={Pointer}
			itemComponent={Option}
		/>
	);
}

export type Selection = {readonly index: number; readonly select: (index: number) => void; readonly binding: Binding};

/** The highlighted one of `count` options. It returns to `initial` when its subject changes. */
export function useSelection(count: number, initial = 0, subject?: unknown): Selection {
	const [state, setState] = useState({subject, index: initial});
	if (state.subject !== subject) setState({subject, index: initial});
	return {
		index: state.index,
		select: index => setState({subject, index}),
		binding: {
			keys: ['up', 'k', 'down', 'j'],
			label: '↑↓',
			hint: 'choose',
			help: 'choose an answer (also k and j)',
			isBatched: true,
			run: ({key}) =>
				setState(old => ({...old, index: (old.index + (key === 'up' || key === 'k' ? count - 1 : 1)) % count})),
		},
	};
}

function Pointer({isSelected}: IndicatorProps): ReactNode {
	return <Text>{paint([span(isSelected ? '❯ ' : '  ', 'selected')])}</Text>;
}

function Option({label}: ItemProps): ReactNode {
	return <Text>{label}</Text>;
}
