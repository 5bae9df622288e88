import type {Plan} from '../../source/pass/plan.ts';
import type {Planner} from '../../source/pass/planner.ts';
import type {Applied} from '../../source/store/apply.ts';
import type {RunHeader} from '../../source/store/run-record.ts';
import {show} from '../terminal/show.tsx';
import {Review} from './Review.tsx';
import {type Earlier, type Ending, ReviewSession} from './session.ts';
import type {Editor} from './use-editing.tsx';

/** All that a review needs of the world. */
type Options = {
	readonly planner: Planner;
	readonly earlier?: Earlier;
	readonly lastRun?: RunHeader;
	readonly apply: (plan: Plan) => Promise<Applied>;
	readonly editor: Editor;
	/** Is given a way for slow work to say how far it is. */
	readonly onOpen: (report: (activity: string) => void) => void;
};

export function showReview({planner, earlier, lastRun, apply, editor, onOpen}: Options): Promise<Ending> {
	return show(({finish, fail, lend}) => {
		const session = new ReviewSession({planner, earlier, apply, finish, fail});
		onOpen(activity => session.report(activity));
		session.start();
		return <Review session={session} lastRun={lastRun} editor={(name, text) => lend(() => editor(name, text))} />;
	});
}
