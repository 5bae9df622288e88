import {type ReactNode, useCallback, useState} from 'react';
import {skip, takeTicked} from '../../source/pass/answers.ts';
import {decideOn, stateOf} from '../../source/pass/planner.ts';
import type {Choice, Proposal} from '../../source/pass/proposal.ts';
import type {Binding} from '../keys/binding.ts';
import {choiceLines} from '../preview/choice.ts';
import {trustLegend, trustTag} from '../preview/evidence.ts';
import {sidesLines} from '../preview/sides.ts';
import {type Line, span} from '../text/line.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Pager} from '../widgets/Pager.tsx';
import type {Row} from '../widgets/Rows.tsx';
import {type Steps, useList} from '../widgets/use-list.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {namesOf, searchTextOf, titleOf} from './describe.ts';
import {navigationOf} from './navigation.ts';
import {nameOf, removalLines, sideOf} from './options.ts';
import {QuestionBody} from './QuestionBody.tsx';
import {type StopProps, useEditing} from './use-editing.tsx';
import {useOptions} from './use-options.ts';

const leftAndRight: Steps = {
	back: ['left', 'h'],
	forward: ['right', 'l'],
	label: '←→',
	hint: 'pair',
	help: 'move to another pair without answering (also h and l)',
};

const everyRow = 1_000_000;

/** Conflicts, and pairs that are worth a look. Each starts on skip. */
export function Questions(props: StopProps): ReactNode {
	const {session, stop, answers} = props;
	const {draft} = stop.step;
	const list = useList(stop.proposals, searchTextOf, leftAndRight);
	const {current} = list;
	const takenFor = (proposal: Proposal): Choice | undefined => decideOn(proposal, draft, answers, takeTicked).choice;
	const taken = current && takenFor(current);
	const {options, selection, switchWay} = useOptions(current, taken);
	const choice = options[selection.index]?.choice;
	const scroll = useScroll(choice ?? current);
	const editing = useEditing(props);
	const [isZoomed, setZoomed] = useState(false);

	const preview = useCallback(
		(width: number): Line[] => {
			if (!current) return [];
			return choice
				? choiceLines(draft, current, choice, session.planner.context.now, width)
				: removalLines(draft, options, width);
		},
		[current, choice, options, draft, session],
	);
	const zoomed = useCallback(
		(width: number): Line[] =>
			current ? [...(choice ? [...preview(width), []] : []), ...sidesLines(current, width, everyRow)] : [],
		[current, choice, preview],
	);
	if (editing.screen) return editing.screen;
	if (isZoomed && current) return <Pager title={namesOf(current)} content={zoomed} onClose={() => setZoomed(false)} />;

	const confirm = (): void => {
		// The choice itself is kept, not its letter: if the notes change, A and B may change places.
		if (current) session.answer([[current.id, choice ? {choice, madeFor: stateOf(current, draft)} : skip]]);
		if (list.cursor < list.items.length - 1) list.move(1);
		else session.next();
	};
	const highlight: Binding['run'] = ({key}) => {
		const side = key.toLowerCase();
		const index = side === 's' ? 0 : options.findIndex(option => option.choice && sideOf(option.choice.kind) === side);
		if (index === -1) session.notify(`${side.toUpperCase()} cannot win, because the other text is protected.`);
		else selection.select(index);
	};
	const edit = (): void => {
		if (current && choice) editing.edit({proposal: current, choice});
		else session.notify('Choose an answer first. You then edit the note as that answer leaves it.');
	};
	const {next, back, report, takeBack, quit} = navigationOf(session);
	const bindings: Binding[] = [
		selection.binding,
		{
			keys: ['a', 'A', 'b', 'B', 's'],
			label: 'a b s',
			hint: 'A, B, skip',
			help: 'highlight A, B or skip',
			run: highlight,
		},
		{keys: ['enter'], label: 'enter', hint: 'answer', help: 'give the highlighted answer, and go on', run: confirm},
		back,
		quit,
		{
			keys: ['x', ' '],
			label: 'x',
			hint: 'note/passage',
			help: 'switch between deleting the losing note and correcting only its passage',
			run: () => switchWay() || session.notify('That answer has no other way. Highlight A or B first.'),
		},
		{
			keys: ['e'],
			label: 'e',
			hint: 'edit',
			help: 'edit a note, as the highlighted answer leaves it, in $EDITOR',
			run: edit,
		},
		{keys: ['v'], label: 'v', hint: 'view', help: 'read the change and both notes in full', run: () => setZoomed(true)},
		...scroll.previewBindings,
		{...next, keys: ['tab'], label: 'tab', hint: 'next stage', help: 'skip the rest, and go on to the next stage'},
		takeBack,
		report,
	];

	const rowOf = (proposal: Proposal): Row => {
		const answer = takenFor(proposal);
		const said = answer
			? span(`${nameOf(answer)} `, 'accent')
			: span(answers.has(proposal.id) ? 'skipped ' : '', 'muted');
		return {
			mark: [answer ? span('[x]', 'good') : span('[ ]', 'muted')],
			title: proposal.isUnranked ? namesOf(proposal) : proposal.summary,
			detail: proposal.reason,
			tag: [said, ...trustTag(proposal)],
		};
	};
	const tally = [...list.position, span(` · ${stop.proposals.filter(takenFor).length} settled`, 'muted')];
	return (
		<Frame
			title={titleOf(stop)}
			tally={tally}
			prompt={list.prompt}
			bindings={list.bindingsWith(bindings)}
			about={trustLegend}
		>
			{body => (
				<QuestionBody
					{...body}
					{...{list, rowOf, options, preview, scroll}}
					question={current}
					index={selection.index}
				/>
			)}
		</Frame>
	);
}
