import type {ReactNode} from 'react';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {Frame} from './Frame.tsx';
import {Pane} from './Pane.tsx';
import {useScroll} from './use-scroll.ts';
import {useTextField} from './use-text-field.ts';

type Props = {
	readonly title: string;
	readonly initial?: string;
	/** Stands below the field. */
	readonly hint: string;
	readonly onSubmit: (text: string) => void;
	readonly onCancel: () => void;
};

/** A screen for typing or editing one line of text. */
export function TextEntry({title, initial = '', hint, onSubmit, onCancel}: Props): ReactNode {
	const {text, line, bindings} = useTextField(initial);
	const scroll = useScroll();
	const content = (width: number): Line[] => [[], ...wrap(line, width), [], ...wrap([span(hint, 'muted')], width)];
	const submit = (): void => void (text.trim() && onSubmit(text.trim()));
	return (
		<Frame
			title={[span(title, 'strong')]}
			bindings={[
				{keys: ['enter'], label: 'enter', hint: 'done', help: 'take this text', run: submit},
				{keys: ['esc'], label: 'esc', hint: 'back', help: 'go back', run: onCancel},
				...bindings,
			]}
		>
			{body => <Pane {...body} content={content} scroll={scroll} />}
		</Frame>
	);
}
