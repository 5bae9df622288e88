import {type ReactNode, useSyncExternalStore} from 'react';
import type {AuditOffer} from '../../source/run/audit-offer.ts';
import type {RunHeader} from '../../source/store/run-record.ts';
import {sentencesOf} from '../text/error.ts';
import {span} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {type Chrome, ChromeContext} from '../widgets/Frame.tsx';
import {Menu, type MenuOption} from '../widgets/Menu.tsx';
import {type FindAuditOffer, useAuditOffer} from './audit-offer.ts';
import {navigationOf} from './navigation.ts';
import {Opening} from './Opening.tsx';
import {Overview} from './Overview.tsx';
import {Questions} from './Questions.tsx';
import {Report} from './Report.tsx';
import type {ReviewSession} from './session.ts';
import {stageBar} from './stage-bar.ts';
import type {ReviewState} from './state.ts';
import {stopBindings} from './stop-calls.ts';
import {TickList} from './TickList.tsx';
import type {Editor} from './use-editing.tsx';

type Props = {
	readonly session: ReviewSession;
	readonly editor: Editor;
	readonly lastRun?: RunHeader;
	/** Ends the calls to a model, in a review that makes any. */
	readonly calls?: AbortController;
	readonly findAuditOffer?: FindAuditOffer;
};

/** The whole review. It draws whatever screen the session is on. */
export function Review(props: Props): ReactNode {
	const {session, calls, findAuditOffer} = props;
	const state = useSyncExternalStore(session.subscribe, session.getState);
	const {view, activity, notice} = state;
	const auditOffer = useAuditOffer(findAuditOffer, 'plan' in view);
	const {quit} = navigationOf(session);
	// Once writing has begun, it is too late to cancel.
	const keysWhileBusy = view.kind === 'report' ? [] : [...(view.kind === 'opening' ? stopBindings(calls) : []), quit];
	const chrome: Chrome = {
		banner: width => stageBar(view, width),
		notice,
		busy: activity === undefined ? undefined : {activity, bindings: keysWhileBusy},
	};
	return <ChromeContext value={chrome}>{screenOf(state, props, auditOffer)}</ChromeContext>;
}

function screenOf(
	{view, answers, dismissals, reached}: ReviewState,
	{session, editor, lastRun, calls}: Props,
	auditOffer: AuditOffer | undefined,
): ReactNode {
	const problem = (title: string, text: string, remedy: MenuOption): ReactNode => (
		<Menu
			title={title}
			content={width => wrap([span(text)], width)}
			options={[remedy]}
			leave={{label: 'Cancel', run: () => session.cancel()}}
		/>
	);
	switch (view.kind) {
		case 'opening':
			return <Opening session={session} reached={reached} calls={calls} />;
		case 'agentFailed':
			return problem('The agent failed', sentencesOf(view.error), {
				label: 'Go on without it',
				run: () => session.start(),
			});
		case 'overview':
			return (
				<Overview
					session={session}
					plan={view.plan}
					dismissals={dismissals}
					lastRun={lastRun}
					auditOffer={auditOffer}
				/>
			);
		case 'stop': {
			const Screen = view.stop.isQuestions ? Questions : TickList;
			return <Screen key={view.stop.place} session={session} stop={view.stop} answers={answers} editor={editor} />;
		}
		case 'report':
			return <Report session={session} plan={view.plan} />;
		case 'stale':
			return problem('A file changed during the review', `${view.error.message}.`, {
				label: 'Plan again, and keep my answers',
				run: () => session.planAgain(view.plan),
			});
	}
}
