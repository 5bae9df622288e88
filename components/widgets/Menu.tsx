import type {ReactNode} from 'react';
import {rule, span} from '../text/line.ts';
import {Frame} from './Frame.tsx';
import {Lines} from './Lines.tsx';
import {type Content, Pane} from './Pane.tsx';
import {Select, useSelection} from './Select.tsx';
import {useScroll} from './use-scroll.ts';

export type MenuOption = {readonly label: string; readonly run: () => void};

type Props = {
	readonly title: string;
	/** What there is to decide about. */
	readonly content: Content;
	readonly options: readonly MenuOption[];
	/** What Esc and `q` do. */
	readonly leave: MenuOption;
};

/** Something to read, and a few ways to go on from it. */
export function Menu({title, content, options, leave}: Props): ReactNode {
	const all = [...options, leave];
	const {index, binding} = useSelection(all.length);
	const scroll = useScroll();
	const bindings = [
		binding,
		{keys: ['enter'], label: 'enter', hint: 'confirm', help: 'take that answer', run: () => all[index]?.run()},
		...scroll.previewBindings,
		{
			keys: ['esc', 'q'],
			label: 'esc',
			hint: leave.label.toLowerCase(),
			help: leave.label.toLowerCase(),
			run: leave.run,
		},
	];
	return (
		<Frame title={[span(title, 'strong')]} bindings={bindings}>
			{({width, height}) => {
				const listHeight = Math.min(all.length, Math.floor(height / 2));
				return (
					<>
						<Select options={all.map(({label}) => [span(label)])} index={index} width={width} height={listHeight} />
						<Lines lines={[rule(width)]} width={width} />
						<Pane content={content} scroll={scroll} width={width} height={height - listHeight - 1} />
					</>
				);
			}}
		</Frame>
	);
}
