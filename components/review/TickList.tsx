import {type ReactNode, useCallback, useState} from 'react';
import {type Answer, skip, takeTicked} from '../../source/pass/answers.ts';
import {decideOn} from '../../source/pass/planner.ts';
import type {Choice, Proposal} from '../../source/pass/proposal.ts';
import type {Binding} from '../keys/binding.ts';
import {proposalLines} from '../preview/choice.ts';
import {trustLegend, trustTag} from '../preview/evidence.ts';
import {type Line, type Span, span} from '../text/line.ts';
import {Browser} from '../widgets/Browser.tsx';
import {Frame} from '../widgets/Frame.tsx';
import {Pager} from '../widgets/Pager.tsx';
import type {Row} from '../widgets/Rows.tsx';
import {useList} from '../widgets/use-list.ts';
import {useScroll} from '../widgets/use-scroll.ts';
import {namesOf, searchTextOf, titleOf, whyOf} from './describe.ts';
import {isEdited} from './edited-choice.ts';
import {navigationOf} from './navigation.ts';
import {type StopProps, useEditing} from './use-editing.tsx';

/** A stage's proposals, to tick or untick, with a preview of the current one. */
export function TickList(props: StopProps): ReactNode {
	const {session, stop, answers} = props;
	const {draft} = stop.step;
	const list = useList(stop.proposals, searchTextOf);
	const {current} = list;
	const scroll = useScroll(current);
	const editing = useEditing(props);
	const [isZoomed, setZoomed] = useState(false);

	const takenFor = (proposal: Proposal): Choice | undefined => decideOn(proposal, draft, answers, takeTicked).choice;
	const previewed = current && (takenFor(current) ?? current.choices[0]);
	const preview = useCallback(
		(width: number) =>
			current && previewed ? proposalLines(draft, current, previewed, session.planner.context.now, width) : [],
		[current, previewed, draft, session],
	);
	if (editing.screen) return editing.screen;
	if (isZoomed && current) return <Pager title={namesOf(current)} content={preview} onClose={() => setZoomed(false)} />;

	const tick = (proposals: readonly Proposal[], isTicked: boolean): void => {
		const changing = proposals.filter(proposal => Boolean(takenFor(proposal)) !== isTicked);
		const answerTo = (proposal: Proposal): Answer => (isTicked ? session.acceptanceOf(proposal) : skip);
		if (changing.length > 0) session.answer(changing.map(proposal => [proposal.id, answerTo(proposal)]));
	};
	const onCurrent = (run: (proposal: Proposal, key: string) => void): Binding['run'] => {
		return ({key}) => current && run(current, key);
	};
	const togglePin = (proposal: Proposal): void => {
		if (takenFor(proposal)?.key === 'pin') tick([proposal], false);
		else if (canPin(proposal)) session.answer([[proposal.id, 'pin']]);
	};
	const {next, back, report, takeBack, quit} = navigationOf(session);
	const bindings: Binding[] = [
		{
			keys: [' '],
			label: 'space',
			hint: 'tick',
			help: 'tick or untick',
			run: onCurrent(proposal => tick([proposal], !takenFor(proposal))),
		},
		{
			keys: ['a'],
			label: 'a',
			hint: 'all',
			help: 'tick all that are shown, or untick them all',
			run: () => tick(list.items, !list.items.every(takenFor)),
		},
		{
			keys: ['y', 'n'],
			label: 'y n',
			help: 'tick, or untick, and move down',
			run: onCurrent((proposal, key) => {
				tick([proposal], key === 'y');
				list.move(1);
			}),
		},
		stop.proposals.some(canPin)
			? {keys: ['p'], label: 'p', hint: 'pin', help: 'pin the note instead, for good', run: onCurrent(togglePin)}
			: {
					keys: ['e'],
					label: 'e',
					hint: 'edit',
					help: 'edit the proposed note in $EDITOR',
					run: onCurrent(proposal => editing.edit({proposal, choice: takenFor(proposal) ?? proposal.choices[0]})),
				},
		next,
		back,
		quit,
		...scroll.previewBindings,
		{keys: ['v'], label: 'v', hint: 'view', help: 'see the preview on the whole screen', run: () => setZoomed(true)},
		takeBack,
		report,
	];

	const rowOf = (proposal: Proposal): Row => {
		const taken = takenFor(proposal);
		return {
			mark: [markOf(taken)],
			title: namesOf(proposal),
			detail: whyOf(proposal),
			tag: [...remarkOn(taken), ...trustTag(proposal)],
		};
	};
	const tally = [...list.position, span(` · ${stop.proposals.filter(takenFor).length} ticked`, 'muted')];
	return (
		<Frame
			title={titleOf(stop, session)}
			tally={tally}
			prompt={list.prompt}
			bindings={list.bindingsWith(bindings)}
			about={trustLegend}
		>
			{body => <Browser {...body} list={list} rowOf={rowOf} preview={preview} scroll={scroll} />}
		</Frame>
	);
}

function canPin({choices}: Proposal): boolean {
	return choices.some(({key}) => key === 'pin');
}

function markOf(taken: Choice | undefined): Span {
	if (!taken) return span('[ ]', 'muted');
	return taken.key === 'pin' ? span('[p]', 'accent') : span('[x]', 'good');
}

function remarkOn(taken: Choice | undefined): Line {
	if (taken?.key === 'pin') return [span('pinned ', 'accent')];
	return taken && isEdited(taken) ? [span('edited ', 'accent')] : [];
}
