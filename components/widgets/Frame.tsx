import {Box} from 'ink';
import {createContext, type ReactNode, useContext, useState} from 'react';
import {anyCharacter, type Binding} from '../keys/binding.ts';
import {useKeys} from '../keys/Keyboard.tsx';
import {type Size, useSize} from '../terminal/use-size.ts';
import {type Line, rule, space, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {helpLines, hintLines} from './hints.ts';
import {Lines} from './Lines.tsx';
import {Pane} from './Pane.tsx';
import {useScroll} from './use-scroll.ts';
import {useSecondsOf} from './use-seconds.ts';

/** What all the screens of one command share. */
export type Chrome = {
	/** The top row, after the name. */
	readonly banner: (width: number) => Line;
	readonly notice?: string;
	/** Work in progress. Until it ends, these are the only keys, and others are kept for what comes next. */
	readonly busy?: {readonly activity: string; readonly bindings: readonly Binding[]};
};

export const ChromeContext = createContext<Chrome>({banner: () => []});

type Props = {
	readonly title: Line;
	/** At the right of the title. */
	readonly tally?: Line;
	/** A question or a text field, just above the hints. */
	readonly prompt?: Line;
	readonly bindings: readonly Binding[];
	/** For the help, below the keys. */
	readonly about?: readonly Line[];
	readonly children: (body: Size) => ReactNode;
};

const smallest: Size = {width: 50, height: 16};

/** One whole screen: banner, title, body and key hints. It takes the keys, and answers `?` itself. */
export function Frame({title, tally, prompt, bindings, about = [], children}: Props): ReactNode {
	const {width, height} = useSize();
	const {banner, notice, busy} = useContext(ChromeContext);
	const [isHelping, setHelping] = useState(false);
	const seconds = useSecondsOf(busy !== undefined);
	const helpScroll = useScroll(isHelping);

	const openHelp = {keys: ['?'], label: '?', hint: 'help', help: 'show this help', run: () => setHelping(true)};
	const closeHelp = {...openHelp, keys: ['esc', 'q', '?', 'enter'], label: 'esc', hint: 'close'};
	const isTyping = bindings.some(({keys}) => keys.includes(anyCharacter));
	const own = isTyping ? bindings : [...bindings, openHelp];
	const active = isHelping ? [...helpScroll.bindings, {...closeHelp, run: () => setHelping(false)}] : own;
	const isTooSmall = width < smallest.width || height < smallest.height;
	const usable = isTooSmall ? active.filter(({keys}) => keys.includes('q')) : active;
	useKeys({bindings: busy?.bindings ?? usable, isWaiting: busy !== undefined});

	if (isTooSmall) {
		const plea = `dream needs ${smallest.width} columns and ${smallest.height} rows. Enlarge the window, or use --plain.`;
		return <Lines lines={wrap([span(plea)], width)} width={width} />;
	}
	const head = [
		[span(' dream ', 'selected'), space(1), ...banner(width - 8)],
		isHelping ? rule(width, [span('Help', 'strong')]) : rule(width, title, tally),
	];
	const foot = [
		rule(
			width,
			busy
				? [span(busy.activity.replace(/[.…]*$/, '…'), 'caution'), span(seconds > 0 ? ` ${seconds}s` : '', 'muted')]
				: [],
		),
		...(notice ? wrap([span(notice, 'caution')], width, [space(1)]).slice(0, 3) : []),
		...(prompt && !isHelping ? wrap(prompt, width, [space(1)]).slice(-3) : []),
		...hintLines(active, width),
	];
	const body = {width, height: height - head.length - foot.length};
	return (
		<Box flexDirection="column" width={width}>
			<Lines lines={head} width={width} />
			<Box flexDirection="column" height={body.height} flexShrink={0}>
				{isHelping ? (
					<Pane {...body} content={inner => helpLines(own, about, inner)} scroll={helpScroll} />
				) : (
					children(body)
				)}
			</Box>
			<Lines lines={foot} width={width} />
		</Box>
	);
}
