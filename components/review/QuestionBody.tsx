import {type ReactNode, useCallback, useMemo} from 'react';
import type {Proposal} from '../../source/pass/proposal.ts';
import {sidesLines} from '../preview/sides.ts';
import type {Size} from '../terminal/use-size.ts';
import {rule, space, span} from '../text/line.ts';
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

/** A preview of fewer rows than this says too little. */
const minPreview = 4;

/**
 * From the top: the questions, the two sides of the current one, its answers, and what the highlighted answer does. The
 * disputed sentences are never cut: where they leave no room for a preview, the two take turns in one pane.
 */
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
	const divider = listHeight > 1 ? [rule(width)] : [];
	const room = height - listHeight - divider.length - options.length - 1;
	const exhibit = useCallback(
		(inner: number) => (question ? sidesLines(question, inner, room / 2) : []),
		[question, room],
	);
	const sides = useMemo(() => exhibit(width - 2), [exhibit, width]);

	const rows = <Rows list={list} rowOf={rowOf} linesEach={1} width={width} height={listHeight} />;
	if (!question) return rows;
	const select = (
		<Select
			options={options.map(option => optionLine(option, width - 3, question.contenders))}
			index={index}
			width={width}
		/>
	);
	const isSkipping = options[index]?.choice === undefined;
	const previewHeight = room - sides.length - 1;
	if (previewHeight < minPreview) {
		const caption = isSkipping ? 'Highlight an answer to see what it changes' : 'Above is what this answer changes';
		return (
			<>
				{rows}
				<Lines lines={divider} width={width} />
				<Pane content={isSkipping ? exhibit : preview} scroll={scroll} width={width} height={room} />
				<Lines lines={[rule(width, [span(caption, 'muted')])]} width={width} />
				{select}
			</>
		);
	}
	const caption = isSkipping ? 'What each answer removes' : 'What this answer changes';
	return (
		<>
			{rows}
			<Lines lines={[...divider, ...sides.map(line => [space(1), ...line]), rule(width)]} width={width} />
			{select}
			<Lines lines={[rule(width, [span(caption, 'muted')])]} width={width} />
			<Pane content={preview} scroll={scroll} width={width} height={previewHeight} />
		</>
	);
}
