import type {Plan, Step} from '../../source/pass/plan.ts';
import {type Aside, asideOf, type Proposal} from '../../source/pass/proposal.ts';
import {groupBy} from '../../source/support/collections.ts';
import {memoize} from '../../source/support/memoize.ts';

/** One screen of a review: the proposals of one step that are ticked, or those that are questions. */
export type Stop = {
	/** Its order in the pass, which stays the same when other stops come and go. */
	readonly place: number;
	readonly step: Step;
	readonly proposals: readonly Proposal[];
	readonly isQuestions: boolean;
	readonly aside?: Aside;
};

/** The stops of the walk through a review. */
export const stopsOf = memoize((plan: Plan): Stop[] => allStopsOf(plan).filter(({aside}) => !aside));

/** The stops that only a key on the overview opens. */
export function asidesOf(plan: Plan): (Stop & {aside: Aside})[] {
	return allStopsOf(plan).flatMap(({aside, ...stop}) => (aside ? {...stop, aside} : []));
}

/** A step may have a list and questions, each on the walk or aside. */
const placesPerStep = 4;

/** A later round stops only for what is new and needs a person. */
const allStopsOf = memoize((plan: Plan): Stop[] => {
	const seen = new Set<string>();
	return plan.steps.flatMap((step, index) => {
		const fresh = step.decided.map(({proposal}) => proposal).filter(({id}) => !seen.has(id));
		for (const {id} of fresh) seen.add(id);
		const due = step.round === 1 ? fresh : fresh.filter(({trust}) => trust !== 'safe');
		const byPlace = groupBy(
			due,
			proposal => index * placesPerStep + (proposal.contenders ? 1 : 0) + (asideOf(proposal) ? 2 : 0),
		);
		return [...byPlace]
			.sort(([a], [b]) => a - b)
			.map(([place, proposals]) => ({
				place,
				step,
				proposals,
				isQuestions: proposals[0]?.contenders !== undefined,
				aside: proposals[0] && asideOf(proposals[0]),
			}));
	});
});

/** The first stop with a proposal that an earlier plan did not have, or whose files have changed on disk since. */
export function firstChangedStop(plan: Plan, earlier: Plan): Stop | undefined {
	const known = new Set(stopsOf(earlier).flatMap(({proposals}) => proposals.map(({id}) => id)));
	const hasChanged = (path: string): boolean => plan.before.at(path)?.text !== earlier.before.at(path)?.text;
	return stopsOf(plan).find(({proposals}) => proposals.some(({id, notes}) => !known.has(id) || notes.some(hasChanged)));
}
