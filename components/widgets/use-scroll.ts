import {type RefObject, useRef, useState} from 'react';
import type {Binding} from '../keys/binding.ts';

export type Scroll = {
	readonly offset: number;
	/** The pane reports here how far it can go, and how far a page is. */
	readonly limits: RefObject<{last: number; page: number}>;
	/** For a pane that has the arrows to itself. */
	readonly bindings: readonly Binding[];
	/** For a preview, when the arrows belong to a list. */
	readonly previewBindings: readonly Binding[];
};

/** How far a pane is scrolled. It returns to the top when its subject changes. */
export function useScroll(subject?: unknown): Scroll {
	const [state, setState] = useState({subject, offset: 0});
	const limits = useRef({last: 0, page: 1});
	if (state.subject !== subject) setState({subject, offset: 0});

	const scroll = (keys: readonly [back: string[], forward: string[]], distance: () => number) => ({
		keys: keys.flat(),
		isBatched: true,
		run({key}: {key: string}): void {
			const by = keys[0].includes(key) ? -distance() : distance();
			const within = (offset: number): number => Math.max(0, Math.min(offset, limits.current.last));
			setState(old => ({...old, offset: within(within(old.offset) + by)}));
		},
	});
	const byPage = scroll(
		[
			['pageup', 'ctrl+u'],
			['pagedown', 'ctrl+d'],
		],
		() => limits.current.page,
	);
	const byLine = scroll(
		[
			['up', 'k'],
			['down', 'j'],
		],
		() => 1,
	);
	const toEnd = scroll(
		[
			['home', 'g'],
			['end', 'G'],
		],
		() => limits.current.last,
	);
	return {
		offset: state.offset,
		limits,
		bindings: [
			{...byLine, label: '↑↓', hint: 'scroll', help: 'scroll by a line (also k and j)'},
			{...byPage, label: 'pgup pgdn', help: 'scroll by a page (also ctrl+u and ctrl+d)'},
			{...toEnd, label: 'g G', help: 'go to the top or the bottom (also home and end)'},
		],
		previewBindings: [
			{...scroll([['K'], ['J']], () => 3), label: 'J K', hint: 'scroll', help: 'scroll the preview'},
			{...byPage, label: 'pgup pgdn', help: 'scroll the preview by a page (also ctrl+u and ctrl+d)'},
		],
	};
}
