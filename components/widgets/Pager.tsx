import type {ReactNode} from 'react';
import {span} from '../text/line.ts';
import {Frame} from './Frame.tsx';
import {type Content, Pane} from './Pane.tsx';
import {useScroll} from './use-scroll.ts';

type Props = {readonly title: string; readonly content: Content; readonly onClose: () => void};

/** Something long, on the whole screen. */
export function Pager({title, content, onClose}: Props): ReactNode {
	const scroll = useScroll();
	const close = {keys: ['esc', 'q'], label: 'esc', hint: 'back', help: 'go back (also q)', run: onClose};
	return (
		<Frame title={[span(title, 'strong')]} bindings={[...scroll.bindings, close]}>
			{body => <Pane {...body} content={content} scroll={scroll} />}
		</Frame>
	);
}
