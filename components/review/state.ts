import type {Decision} from '../../source/kb/decisions.ts';
import type {Answers} from '../../source/pass/answers.ts';
import type {Plan} from '../../source/pass/plan.ts';
import type {Stage} from '../../source/pass/stage.ts';
import type {DreamError} from '../../source/support/errors.ts';
import type {Stop} from './stops.ts';

export type View =
	| {readonly kind: 'opening'}
	| {readonly kind: 'agentFailed'; readonly error: DreamError}
	| {readonly kind: 'overview' | 'report'; readonly plan: Plan}
	| {readonly kind: 'stop'; readonly plan: Plan; readonly stop: Stop}
	| {readonly kind: 'stale'; readonly plan: Plan; readonly error: DreamError};

export type ReviewState = {
	readonly view: View;
	readonly answers: Answers;
	readonly dismissals: readonly Decision[];
	/** The work in progress, if there is any. */
	readonly activity?: string;
	/** The furthest stage that the first plan has begun. */
	readonly reached?: Stage;
	readonly notice?: string;
};

/** The overview, with what it opens, comes before every stop, and the report after them. */
export function placeOf(view: View): number {
	if (view.kind === 'stop') return view.stop.aside ? -1 : view.stop.place;
	return view.kind === 'report' || view.kind === 'stale' ? Number.POSITIVE_INFINITY : -1;
}
