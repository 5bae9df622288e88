import {displayName} from '../kb/kb.ts';
import {sumBy} from '../support/collections.ts';
import {memoize} from '../support/memoize.ts';
import {removalKindOf} from './effects.ts';
import {acceptedIn, changesBetween, type Decided, decidedIn, type Plan} from './plan.ts';
import type {Proposal, StageMeta} from './proposal.ts';

export const nothingFound = 'Dream complete. No duplicate, contradictory, or stale notes found.';

export const cancelled = 'Cancelled. No changes made.';

export const applyQuestion = 'Apply? [Y/n]';

type Section = StageMeta['section'];

/** The counts of the report's `Inbox` line. */
const countedSections: readonly Section[] = ['ingested', 'refreshed', 'split', 'relinked'];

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
	// A section is no note, so its removal is a merge only by its stage's word.
	if (kind === 'merge' || (choice && !kind && proposal.meta.section === 'merges')) return 'merges';
	if (proposal.contenders && (proposal.meta.section === 'conflicts' || (choice?.edits.length ?? 0) > 0))
		return 'conflicts';
	return kind === 'prune' ? 'prunes' : undefined;
}

const draftsOf = memoize(
	({steps}: Plan) => new Map(steps.flatMap(({decided, draft}) => decided.map(item => [item, draft] as const))),
);

export function hasChanges(plan: Plan): boolean {
	return (
		changesBetween(plan.before, plan.after).length > 0 ||
		plan.after.kb.decisions !== plan.before.kb.decisions ||
		plan.dismissals.length > 0
	);
}

export function isEmptyReport(plan: Plan): boolean {
	return !hasChanges(plan) && tallyOf(plan).conflicts.length === 0;
}

/** The consolidation report, up to but not including the question. Its format is a public contract. */
export function formatReport(plan: Plan): string {
	const {merges, conflicts, prunes} = tallyOf(plan);
	// A note that contradicts or repeats itself stands on both sides.
	const tags = ({notes, contenders, meta}: Proposal): string[] =>
		((contenders || meta.section === 'merges') && notes.length === 1 ? [...notes, ...notes] : notes).map(
			note => `[note:${displayName(plan.before.kb, note)}]`,
		);
	const section = (title: string, proposals: readonly Proposal[], lineOf: (proposal: Proposal) => string): string[] =>
		proposals.length === 0
			? []
			: [[`${title} (${proposals.length}):`, ...proposals.map(proposal => `  ${lineOf(proposal)}`)].join('\n')];
	const [ingested, refreshed, split, relinked] = countedSections.map(counted => countOf(plan, counted));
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
	const isCounted = (item: Decided): boolean => {
		const {section} = item.proposal.meta;
		return section === 'ingested' ? countItems(item) > 0 : countedSections.includes(section);
	};
	return acceptedIn(plan)
		.filter(item => item.choice.edits.length > 0 && !sectionOf(item, plan) && !isCounted(item))
		.map(({proposal}) => proposal);
}

/** `ingested` counts inbox items. The others count notes, and `relinked` includes those whose links follow a move. */
function countOf(plan: Plan, section: Section): number {
	const accepted = acceptedIn(plan).filter(({proposal}) => proposal.meta.section === section);
	if (section === 'ingested') return sumBy(accepted, countItems);
	const notes = accepted.flatMap(({proposal}) => proposal.notes.slice(0, 1));
	return new Set([...notes, ...(section === 'relinked' ? plan.after.relinked : [])]).size;
}

function countItems({proposal, choice}: Decided): number {
	return choice?.kind === 'drop' ? 0 : proposal.evidence.length;
}
