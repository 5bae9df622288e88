import {displayName} from '../kb/kb.ts';
import {sumBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {removalKindOf} from './effects.ts';
import {acceptedIn, changesBetween, type Decided, decidedIn, type Plan} from './plan.ts';
import type {Proposal} from './proposal.ts';

export const nothingFound = 'Dream complete. No duplicate, contradictory, or stale notes found.';

export const cancelled = 'Cancelled. No changes made.';

export const applyQuestion = 'Apply? [Y/n]';

/** The stages that the report counts on its `Inbox` line. */
const countedStages = ['inbox', 'refresh', 'split', 'relink'];

type Tally = {readonly merges: Proposal[]; readonly conflicts: Proposal[]; readonly prunes: Proposal[]};

/** What the report lists: every accepted merge or deletion of a note, whichever stage made it, and every conflict. */
export function tallyOf(plan: Plan): Tally {
	const decided = decidedIn(plan);
	const listed = (section: keyof Tally): Proposal[] =>
		decided.filter(item => sectionOf(item, plan) === section).map(({proposal}) => proposal);
	return {merges: listed('merges'), conflicts: listed('conflicts'), prunes: listed('prunes')};
}

function sectionOf(decided: Decided, plan: Plan): keyof Tally | undefined {
	const {proposal, choice} = decided;
	const kind = choice && removalKindOf(choice, draftsOf(plan).get(decided) ?? plan.before);
	if (kind === 'merge') return 'merges';
	if (proposal.contenders && (proposal.stage === 'conflict' || (choice?.edits.length ?? 0) > 0)) return 'conflicts';
	return kind === 'prune' ? 'prunes' : undefined;
}

const draftsOf = memoize(
	({steps}: Plan) => new Map(steps.flatMap(({decided, draft}) => decided.map(item => [item, draft] as const))),
);

export function hasChanges(plan: Plan): boolean {
	return changesBetween(plan.before, plan.after).length > 0 || plan.after.kb.decisions !== plan.before.kb.decisions;
}

export function isEmptyReport(plan: Plan): boolean {
	return !hasChanges(plan) && tallyOf(plan).conflicts.length === 0;
}

/** The consolidation report, up to but not including the question. Its format is a public contract. */
export function formatReport(plan: Plan): string {
	const {merges, conflicts, prunes} = tallyOf(plan);
	// A note that contradicts itself stands on both sides.
	const tags = ({notes, contenders}: Proposal): string[] =>
		(contenders && notes.length === 1 ? [...notes, ...notes] : notes).map(
			note => `[note:${displayName(plan.before.kb, note)}]`,
		);
	const section = (title: string, proposals: readonly Proposal[], lineOf: (proposal: Proposal) => string): string[] =>
		proposals.length === 0
			? []
			: [[`${title} (${proposals.length}):`, ...proposals.map(proposal => `  ${lineOf(proposal)}`)].join('\n')];
	const [ingested, refreshed, split, relinked] = countedStages.map(stage => countOf(plan, stage));
	const hasCounts = [ingested, refreshed, split, relinked].some(Boolean);

	return [
		'## dream — consolidation report',
		...section('Merges', merges, merge => `${tags(merge).join(' + ')} -> "${merge.summary}"`),
		...section('Conflicts', conflicts, conflict => `${tags(conflict).join(' vs ')} — "${conflict.summary}" [A/B/skip]`),
		...section('Prune', prunes, prune => `${tags(prune).join(' + ')} — ${prune.summary}`),
		...(hasCounts
			? [`Inbox ingested (${ingested}), refreshed (${refreshed}), split (${split}), relinked (${relinked}).`]
			: []),
		`Proposed: ${merges.length} merges, ${prunes.length} prunes, ${conflicts.length} conflicts.`,
	].join('\n\n');
}

export function formatAutoLine(kbPath: string, plan: Plan): string {
	const {merges, conflicts, prunes} = tallyOf(plan);
	return `[dream --auto] kb=${kbPath} merged=${merges.length} pruned=${prunes.length} conflicts_skipped=${conflicts.length}`;
}

/** The accepted proposals that the report neither lists nor counts. They are told beside it. */
export function unreportedIn(plan: Plan): Proposal[] {
	const isCounted = ({proposal: {stage, evidence}, choice}: Decided): boolean =>
		countedStages.includes(stage) && (stage !== 'inbox' || (evidence.length > 0 && choice?.key !== 'drop'));
	return acceptedIn(plan)
		.filter(item => item.choice.edits.length > 0 && !sectionOf(item, plan) && !isCounted(item))
		.map(({proposal}) => proposal);
}

/** Inbox items are counted one by one. The other stages count notes, and `relinked` includes those whose links follow a move. */
function countOf(plan: Plan, stage: string): number {
	const accepted = acceptedIn(plan).filter(({proposal}) => proposal.stage === stage);
	if (stage === 'inbox')
		return sumBy(accepted, ({proposal, choice}) => (choice.key === 'drop' ? 0 : proposal.evidence.length));
	const notes = accepted.flatMap(({proposal}) => proposal.notes.slice(0, 1));
	return new Set([...notes, ...(stage === 'relink' ? plan.after.relinked : [])]).size;
}
