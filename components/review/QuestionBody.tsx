import {type ReactNode, useMemo} from 'react';
import type {Proposal} from '../../source/pass/proposal.ts';
import {reasonLines} from '../preview/evidence.ts';
import {sidesLines} from '../preview/sides.ts';
import type {Size} from '../terminal/use-size.ts';
import {type Line, rule, space, span} from '../text/line.ts';
import {Lines} from '../widgets/Lines.tsx';
import {type Content, Pane} from '../widgets/Pane.tsx';
import {Rows, type RowsProps} from '../widgets/Rows.tsx';
import {Select} from '../widgets/Select.tsx';
import type {Scroll} from '../widgets/use-scroll.ts';
import {type Option, optionLine} from './options.ts';

type Props = Size &
	RowsProps<Proposal> & {
		readonly question: Proposal | undefined;
		readonly options: readonly Option[];
		readonly index: number;
		readonly preview: Content;
		readonly scroll: Scroll;
	};

/** From the top: the questions, the two sides of the current one, its answers, and what the highlighted answer does. */
export function QuestionBody({
	list,
	rowOf,
	question,
	options,
	index,
	preview,
	scroll,
	width,
	height,
}: Props): ReactNode {
	const listHeight = Math.max(1, Math.min(list.items.length, Math.floor((height - 16) / 4)));
	const rules = height > 24 ? 3 : 2;
	const room = height - listHeight - options.length - rules;
	const exhibit = useMemo(
		() => (question ? exhibitOf(question, width - 2, Math.min(room - 1, Math.max(9, Math.floor(room * 0.5)))) : []),
		[question, width, room],
	);
	const rows = <Rows list={list} rowOf={rowOf} linesEach={1} width={width} height={listHeight} />;
	if (!question) return rows;
	return (
		<>
			{rows}
			<Lines lines={[...(rules > 2 ? [rule(width)] : []), ...exhibit, rule(width)]} width={width} />
			<Select options={options.map(optionLine)} index={index} width={width} />
			<Lines
				lines={[rule(width, [span(index === 0 ? 'What each answer removes' : 'What this answer changes', 'muted')])]}
				width={width}
			/>
			<Pane content={preview} scroll={scroll} width={width} height={room - exhibit.length} />
		</>
	);
}

/** Why it is asked, and both sides. */
export function exhibitOf(question: Proposal, width: number, height: number): Line[] {
	const {contenders, stage} = question;
	const reason = reasonLines(question, width).slice(0, Math.max(1, Math.floor(height / 4)));
	const layout = {width, height: height - reason.length, hasWinner: stage !== 'look'};
	return [...reason, ...(contenders ? sidesLines(contenders, layout) : [])]
		.slice(0, Math.max(0, height))
		.map(line => [space(1), ...line]);
}
