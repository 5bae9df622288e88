import {anyCharacter, type Binding} from '../keys/binding.ts';
import {type Line, span} from '../text/line.ts';

type Field = {
	readonly change: (update: (text: string) => string) => void;
	readonly submit: Pick<Binding, 'hint' | 'help' | 'run'>;
	readonly cancel: Pick<Binding, 'hint' | 'help' | 'run'>;
};

/** The keys of a one-line text field. */
export function fieldBindings({change, submit, cancel}: Field): Binding[] {
	const edit = (key: string, text: string): string => {
		if (key === 'ctrl+u') return '';
		return key === 'backspace' ? [...text].slice(0, -1).join('') : text + key;
	};
	return [
		{keys: ['enter'], label: 'enter', ...submit},
		{keys: ['esc'], label: 'esc', ...cancel},
		{
			keys: [anyCharacter, 'backspace', 'ctrl+u'],
			label: 'ctrl+u',
			hint: 'erase',
			help: 'erase the text',
			isBatched: true,
			run: ({key}) => change(text => edit(key, text)),
		},
	];
}

export function fieldLine(label: string, text: string): Line {
	return [span(`${label} `, 'accent'), span(text), span('█', 'accent')];
}
