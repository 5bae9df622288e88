import type {Decision} from '../kb/decisions.ts';
import type {Draft} from '../kb/draft.ts';
import type {Finding} from '../kb/finding.ts';
import type {Note} from '../note/note.ts';
import {compareText, groupBy, unique} from '../support/collections.ts';
import type {Choice, Proposal} from './proposal.ts';
import type {Stage} from './stage.ts';

/** A proposal and what was decided. With no choice, it was left. `isAnswered` means that a person decided. */
export type Decided = {readonly proposal: Proposal; readonly choice?: Choice; readonly isAnswered: boolean};

type Accepted = Required<Decided>;

/** One step of a stage, in one round. */
export type Step = {
	readonly stage: Stage;
	/** From 1. Later rounds take up what earlier ones uncovered. */
	readonly round: number;
	/** What the stage saw. Its proposals' edits are made for this draft. */
	readonly draft: Draft;
	/** Without the proposals that an earlier round already left. */
	readonly decided: readonly Decided[];
	/** The loss check's counts for what was accepted. */
	readonly covered: number;
	readonly removed: number;
};

/** The outcome of a pass, all in memory. It has passed the loss check. */
export type Plan = {
	readonly before: Draft;
	readonly after: Draft;
	readonly steps: readonly Step[];
	/** Without those that the owner has dismissed. */
	readonly findings: readonly Finding[];
	/** The dismissals that applying the plan records. */
	readonly dismissals: readonly Decision[];
};

/** One file's difference. A move has both sides, with different paths. */
export type FileChange = {readonly before?: Note; readonly after?: Note};

/** Each proposal once, in the order of the pass. One that was left at first and taken later counts as taken. */
export function decidedIn(plan: Plan): Decided[] {
	const byId = groupBy(
		plan.steps.flatMap(step => step.decided),
		({proposal}) => proposal.id,
	);
	return [...byId.values()].flatMap(visits => visits.find(({choice}) => choice) ?? visits.slice(0, 1));
}

export function acceptedIn(plan: Plan): Accepted[] {
	return decidedIn(plan).filter((decided): decided is Accepted => decided.choice !== undefined);
}

/** The files that differ between two drafts, in path order. */
export function changesBetween(before: Draft, after: Draft): FileChange[] {
	const changes: FileChange[] = [];
	for (const old of before.files.values()) {
		const now = after.byOrigin(old.origin);
		const isSame = now === old || (now?.text === old.text && now.path === old.path && now.mtime === old.mtime);
		if (!isSame) changes.push({before: old, after: now});
	}
	for (const note of after.files.values()) if (!before.byOrigin(note.origin)) changes.push({after: note});
	return changes.sort((a, b) => compareText(pathOf(a), pathOf(b)));
}

/** The files of a proposal. An entry counts as the file that holds it. */
export function filesOf({notes}: Proposal, {before}: Plan): string[] {
	return unique(notes.map(origin => before.fileNameOf(origin)));
}

export function pathOf(change: FileChange): string {
	return (change.before ?? change.after)?.path ?? '';
}
