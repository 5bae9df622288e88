import type {ReactNode} from 'react';
import {pathOfKb} from '../../source/kb/kb.ts';
import type {Stage} from '../../source/pass/stage.ts';
import {plural} from '../../source/support/text.ts';
import {type Line, span} from '../text/line.ts';
import {homeRelative} from '../text/paths.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Lines} from '../widgets/Lines.tsx';
import {navigationOf} from './navigation.ts';
import type {ReviewSession} from './session.ts';
import {stopBindings} from './stop-calls.ts';

/** `reached` is the furthest stage that has begun. */
type Props = {readonly session: ReviewSession; readonly reached: Stage | undefined; readonly calls?: AbortController};

/** The stages of the first plan, ticked off as they end. */
export function Opening({session, reached, calls}: Props): ReactNode {
	const {context, stages} = session.planner;
	const {quit} = navigationOf(session);
	const current = stages.findIndex(({name}) => name === reached?.name);
	const lines = stages.map(({name, purpose}, index): Line => {
		const [mark, tone] =
			index < current
				? (['✓', 'good'] as const)
				: index === current
					? (['…', 'selected'] as const)
					: ([' ', 'muted'] as const);
		return [span(` ${mark} ${name.padEnd(13)}`, tone), span(purpose, 'muted')];
	});
	return (
		<Frame
			title={[span(homeRelative(pathOfKb(context.loaded.kb)), 'strong')]}
			tally={[span(plural(context.loaded.notes.length, 'note'), 'muted')]}
			bindings={[...stopBindings(calls), quit]}
		>
			{body => <Lines {...body} lines={lines} />}
		</Frame>
	);
}
