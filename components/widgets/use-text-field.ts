import {useState} from 'react';
import {anyCharacter, type Binding} from '../keys/binding.ts';
import {type Line, span} from '../text/line.ts';

/** The text on either side of the cursor. */
type Halves = {readonly before: string; readonly after: string};

type TextField = {readonly text: string; readonly line: Line; readonly bindings: readonly Binding[]};

const first = (text: string): string => [...text.slice(0, 2)][0] ?? '';
const last = (text: string): string => [...text.slice(-2)].at(-1) ?? '';
const lastWord = (text: string): string => /\S*\s*$/.exec(text)?.[0] ?? '';
const cut = (text: string, end: string): string => text.slice(0, text.length - end.length);
const back = ({before, after}: Halves, by: string): Halves => ({before: cut(before, by), after: by + after});
const ahead = ({before, after}: Halves, by: string): Halves => ({before: before + by, after: after.slice(by.length)});

const edits: Readonly<Record<string, (halves: Halves) => Halves>> = {
	left: halves => back(halves, last(halves.before)),
	right: halves => ahead(halves, first(halves.after)),
	up: halves => back(halves, lastWord(halves.before)),
	down: halves => ahead(halves, /^\s*\S*/.exec(halves.after)?.[0] ?? ''),
	home: halves => back(halves, halves.before),
	end: halves => ahead(halves, halves.after),
	backspace: ({before, after}) => ({before: cut(before, last(before)), after}),
	'ctrl+w': ({before, after}) => ({before: cut(before, lastWord(before)), after}),
	'ctrl+u': ({after}) => ({before: '', after}),
	'ctrl+k': ({before}) => ({before, after: ''}),
};

/** A line of text with a cursor, which starts at its end. */
export function useTextField(initial: string): TextField {
	const [{before, after}, setHalves] = useState<Halves>({before: initial, after: ''});
	const binding = (keys: string[], label: string, help: string, hint?: string): Binding => ({
		keys,
		label,
		help,
		hint,
		isBatched: true,
		run: ({key}) => setHalves(halves => edits[key]?.(halves) ?? {...halves, before: halves.before + key}),
	});
	return {
		text: before + after,
		line: [span(before), span('▏', 'selected'), span(after)],
		bindings: [
			binding(['left', 'right', 'home', 'end'], '←→', 'move (also home and end)', 'move'),
			binding(['up', 'down'], '↑↓', 'move by a word', 'by word'),
			binding(['ctrl+w'], 'ctrl+w', 'erase a word', 'erase word'),
			binding([anyCharacter, 'backspace', 'ctrl+u', 'ctrl+k'], 'ctrl+u', 'erase to the start', 'erase'),
		],
	};
}
