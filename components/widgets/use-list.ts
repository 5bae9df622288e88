import {useMemo, useState} from 'react';
import type {Binding} from '../keys/binding.ts';
import {type Line, span} from '../text/line.ts';
import {fieldBindings, fieldLine} from './text-field.ts';

export type List<Item> = {
	/** Those that pass the filter. */
	readonly items: readonly Item[];
	readonly cursor: number;
	readonly current: Item | undefined;
	readonly move: (by: number) => void;
	/** "3 of 12", and the filter. */
	readonly position: Line;
	/** The filter, while it is being typed. */
	readonly prompt: Line | undefined;
	/** The list's own keys and a screen's, or only those of the filter while it is being typed. */
	readonly bindingsWith: (others: readonly Binding[]) => Binding[];
};

/** The keys that move to the previous and the next item. */
export type Steps = Pick<Binding, 'label' | 'hint' | 'help'> & {readonly back: string[]; readonly forward: string[]};

const upAndDown: Steps = {
	back: ['up', 'k'],
	forward: ['down', 'j'],
	label: '↑↓',
	hint: 'move',
	help: 'move (also k and j)',
};

/** A cursor and a filter over some items. `textOf` gives what the filter searches, and must not change between renders. */
export function useList<Item>(all: readonly Item[], textOf: (item: Item) => string, steps = upAndDown): List<Item> {
	const [{index, filter}, setState] = useState({index: 0, filter: ''});
	const [isTyping, setTyping] = useState(false);
	const items = useMemo(() => {
		const words = filter.toLowerCase().split(' ').filter(Boolean);
		return all.filter(item => words.every(word => textOf(item).toLowerCase().includes(word)));
	}, [all, filter, textOf]);

	const cursor = Math.min(index, items.length - 1);
	const move = (by: number): void =>
		setState(old => ({...old, index: Math.max(0, Math.min(old.index + by, items.length - 1))}));
	const change = (update: (text: string) => string): void => setState(old => ({index: 0, filter: update(old.filter)}));
	const clear = (): void => {
		setState({index: Math.max(0, all.indexOf(items[cursor] as Item)), filter: ''});
		setTyping(false);
	};
	const cancel = {hint: 'clear filter', help: 'clear the filter', run: clear};
	const moving = ({back, forward, ...words}: Steps, distance: number): Binding => ({
		...words,
		keys: [...back, ...forward],
		isBatched: true,
		run: ({key}) => move(back.includes(key) ? -distance : distance),
	});

	const browsing = (others: readonly Binding[]): Binding[] => [
		moving(steps, 1),
		moving({back: ['home', 'g'], forward: ['end', 'G'], label: 'g G', help: 'go to the first or the last'}, all.length),
		moving({back: [','], forward: ['.'], label: ', .', help: 'move by ten'}, 10),
		...others.map(binding => (filter && binding.keys.includes('esc') ? {...binding, ...cancel} : binding)),
		{keys: ['/'], label: '/', hint: 'filter', help: 'show only what holds some words', run: () => setTyping(true)},
	];
	const submit = {hint: 'keep filter', help: 'keep the filter', run: () => setTyping(false)};
	return {
		items,
		cursor,
		current: items[cursor],
		move,
		position: [...(filter ? [span(`/${filter} `, 'caution')] : []), span(`${cursor + 1} of ${items.length}`, 'muted')],
		prompt: isTyping ? fieldLine('/', filter) : undefined,
		bindingsWith: others => (isTyping ? fieldBindings({change, submit, cancel}) : browsing(others)),
	};
}
