import type {Plan, Step} from '../../source/pass/plan.ts';
import type {Proposal} from '../../source/pass/proposal.ts';
import {memoize} from '../../source/support/memoize.ts';

/** One screen of a review: the proposals of one step that are ticked, or those that are questions. */
export type Stop = {
	/** Its order in the pass, which stays the same when other stops come and go. */
	readonly place: number;
	readonly step: Step;
	readonly proposals: readonly Proposal[];
	readonly isQuestions: boolean;
};

/** The steps with something to decide. A later round stops only for what is new and needs a person. */
export const stopsOf = memoize((plan: Plan): Stop[] => {
	const seen = new Set<string>();
	return plan.steps.flatMap((step, index) => {
		const fresh = step.decided.map(({proposal}) => proposal).filter(({id}) => !seen.has(id));
		for (const {id} of fresh) seen.add(id);
		const due = step.round === 1 ? fresh : fresh.filter(({trust}) => trust !== 'safe');
		return [false, true].flatMap(isQuestions => {
			const proposals = due.filter(({contenders}) => Boolean(contenders) === isQuestions);
			return proposals.length > 0 ? {place: index * 2 + Number(isQuestions), step, proposals, isQuestions} : [];
		});
	});
});

/** The first stop with a proposal that an earlier plan did not have, or whose files have changed on disk since. */
export function firstChangedStop(plan: Plan, earlier: Plan): Stop | undefined {
	const known = new Set(stopsOf(earlier).flatMap(({proposals}) => proposals.map(({id}) => id)));
	const hasChanged = (path: string): boolean =>
		plan.before.files.get(path)?.text !== earlier.before.files.get(path)?.text;
	return stopsOf(plan).find(({proposals}) => proposals.some(({id, notes}) => !known.has(id) || notes.some(hasChanged)));
}
