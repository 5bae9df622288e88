import {type ReactNode, useCallback} from 'react';
import {changesBetween} from '../../source/pass/plan.ts';
import {applyQuestion} from '../../source/pass/report.ts';
import type {Outcome} from '../../source/run/plan-corrections.ts';
import {plural} from '../../source/support/text.ts';
import {previewLines} from '../preview/diff.ts';
import {type Line, span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Pane} from '../widgets/Pane.tsx';
import {useConfirm} from '../widgets/use-confirm.ts';
import {useScroll} from '../widgets/use-scroll.ts';

type Props = {
	readonly outcome: Outcome;
	/** Given where no note holds the owner's sentence. */
	readonly addition?: {readonly isAdded: boolean; readonly toggle: () => void};
	readonly onYes: () => void;
	readonly onNo: () => void;
	readonly onBack: () => void;
};

/** All that the chosen corrections change, what they leave, and the one question that writes. */
export function Confirm({outcome: {plan, remarks}, addition, onYes, onNo, onBack}: Props): ReactNode {
	const scroll = useScroll();
	const confirm = useConfirm({text: applyQuestion, verb: 'apply', onYes, onNo});
	const content = useCallback(
		(width: number): Line[] => [
			...remarks.flatMap(remark => wrap([span(remark, 'caution')], width)),
			...previewLines(changesBetween(plan.before, plan.after), width),
		],
		[plan, remarks],
	);
	const offer = addition && [
		span(`No note says it yet, so one is ${addition.isAdded ? '' : 'not '}added. `, 'caution'),
	];
	const bindings = [
		...confirm.bindings,
		...(addition
			? [
					{
						keys: ['a'],
						label: 'a',
						hint: addition.isAdded ? 'do not add it' : 'add it',
						help: 'add your sentence as a note, or not',
						run: addition.toggle,
					},
				]
			: []),
		...scroll.bindings,
		{keys: ['esc'], label: 'esc', hint: 'back', help: 'go back', run: onBack},
	];
	const title = [span('Apply', 'strong'), span('  nothing has been written yet', 'muted')];
	const tally = [span(`${plural(changesBetween(plan.before, plan.after).length, 'file')} to change`, 'muted')];
	return (
		<Frame title={title} tally={tally} prompt={[...(offer ?? []), ...confirm.prompt]} bindings={bindings}>
			{body => <Pane {...body} content={content} scroll={scroll} />}
		</Frame>
	);
}
