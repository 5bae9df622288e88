import {type ReactNode, useCallback, useState} from 'react';
import {takeTicked} from '../../source/pass/answers.ts';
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
import {tickBindings} from './tick-bindings.ts';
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

	const edit = (proposal: Proposal): void =>
		editing.edit({proposal, choice: takenFor(proposal) ?? proposal.choices[0]});
	const {next, back, report, takeBack, quit} = navigationOf(session);
	const bindings: Binding[] = [
		...tickBindings({session, list, takenFor, edit}),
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
			mark: [markOf(proposal, taken)],
			title: namesOf(proposal),
			detail: whyOf(proposal),
			tag: [...remarkOn(proposal, taken), ...trustTag(proposal)],
		};
	};
	const tally = [...list.position, span(` · ${stop.proposals.filter(takenFor).length} ticked`, 'muted')];
	return (
		<Frame
			title={titleOf(stop)}
			tally={tally}
			prompt={list.prompt}
			bindings={list.bindingsWith(bindings)}
			about={trustLegend}
		>
			{body => <Browser {...body} list={list} rowOf={rowOf} preview={preview} scroll={scroll} />}
		</Frame>
	);
}

function markOf({choices: [usual]}: Proposal, taken: Choice | undefined): Span {
	if (!taken) return span('[ ]', 'muted');
	if (taken.kind === usual.kind) return span('[x]', 'good');
	return span(taken.kind === 'pin' ? '[p]' : '[o]', 'accent');
}

function remarkOn({choices: [usual]}: Proposal, taken: Choice | undefined): Line {
	if (!taken || taken.kind === usual.kind) return taken && isEdited(taken) ? [span('edited ', 'accent')] : [];
	return [span(taken.kind === 'pin' ? 'pinned ' : `${taken.label.toLowerCase()} `, 'accent')];
}
