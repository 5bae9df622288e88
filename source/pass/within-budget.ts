import {fileFinding} from '../kb/finding.ts';
import {findOverfilledIndex} from '../kb/hidden-entries.ts';
import type {Note} from '../note/note.ts';
import {unique} from '../support/collections.ts';
import type {Plan, Step} from './plan.ts';
import type {Planner, PlanOptions} from './planner.ts';
import type {Proposal} from './proposal.ts';

export const indexFullRule = 'index-full';

/**
 * Plans so that no step hides a line of an index from the agent. Any stage can lengthen an index, if only by a link that
 * follows a rename, so this looks at what each step really did, and plans again without the proposals that did it.
 */
export async function planWithinIndexBudget(planner: Planner, options: PlanOptions): Promise<Plan> {
	// A later round makes new proposals, so work that is held back is taken up as soon as there is room for it.
	const held = new Map<Proposal, Note>();
	for (;;) {
		const plan = await planner.plan({
			...options,
			decide: (proposal, draft) => !held.has(proposal) && options.decide(proposal, draft),
		});
		const overfill = findOverfill(plan);
		const culprits = overfill ? findCulprits(overfill.step, overfill.index) : [];
		if (!overfill || culprits.length === 0) return withWarnings(plan, held);
		for (const proposal of culprits) held.set(proposal, overfill.index);
	}
}

function findOverfill({steps, after}: Plan): {step: Step; index: Note} | undefined {
	for (const [place, step] of steps.entries()) {
		const next = steps[place + 1]?.draft ?? after;
		const index = next === step.draft ? undefined : findOverfilledIndex(step.draft, next);
		if (index) return {step, index};
	}
	return undefined;
}

/** The proposals that edit the index, or move or remove a note that it links to. Failing those, all that were taken. */
function findCulprits({draft, decided}: Step, index: Note): Proposal[] {
	const linked = new Set(
		draft.byOrigin(index.origin)?.links.map(link => draft.resolver.noteAt(link, index.path)?.path),
	);
	const taken = decided.filter(({choice, isAnswered}) => choice && !isAnswered);
	const touching = taken.filter(({choice}) =>
		choice?.edits.some(({kind, path}) => path === index.path || (kind !== 'splice' && linked.has(path))),
	);
	return (touching.length > 0 ? touching : taken).map(({proposal}) => proposal);
}

function withWarnings(plan: Plan, held: ReadonlyMap<Proposal, Note>): Plan {
	const decided = plan.steps.flatMap(step => step.decided);
	const taken = new Set(decided.flatMap(({proposal, choice}) => (choice ? [proposal.id] : [])));
	const full = unique([...held].flatMap(([{id}, index]) => (taken.has(id) ? [] : [index.origin])));
	const message =
		'Some changes were held back, because they would make the index longer than an agent loads. Review them with dream.';
	return {
		...plan,
		findings: [...plan.findings, ...full.map(path => fileFinding(indexFullRule, 'warning', path, message))],
	};
}
