import type {Draft} from '../kb/draft.ts';
import {notesTakenUnasked} from './guards.ts';
import type {Decided} from './plan.ts';
import type {Proposal} from './proposal.ts';

/** What earlier steps of one pass left undone, so that a later round neither asks again nor goes round a refusal. */
export class SkippedProposals {
	readonly #ids = new Set<string>();
	/** A stage, a topic and a note that a person said no to. The same work may come back with other notes, and so another id. */
	readonly #refused = new Set<string>();
	readonly #disputed = new Set<string>();
	/** The questions that were settled. What is left of their notes is not what the owner saw, so it waits for the next run. */
	readonly #settled = new Set<string>();

	record(decided: readonly Decided[]): void {
		for (const {proposal, choice, isAnswered} of decided) {
			if (choice && proposal.contenders) this.#settled.add(subjectOf(proposal));
			if (choice) continue;
			this.#ids.add(proposal.id);
			if (isAnswered && !proposal.contenders) for (const key of keysOf(proposal)) this.#refused.add(key);
			if (proposal.contenders && proposal.trust !== 'optional')
				for (const note of proposal.notes) this.#disputed.add(note);
		}
	}

	/** One that was left for want of trust is taken up again if it has since become trusted. */
	admits({proposal, choice, isAnswered}: Decided, draft: Draft): boolean {
		if (proposal.contenders && this.#settled.has(subjectOf(proposal))) return false;
		if (!choice) return !this.#ids.has(proposal.id);
		// A skipped conflict holds its notes for the whole run, even if later edits make them read the same.
		if (notesTakenUnasked(proposal, choice, draft).some(({origin}) => this.#disputed.has(origin))) return false;
		return isAnswered || !keysOf(proposal).some(key => this.#refused.has(key));
	}
}

function subjectOf(proposal: Proposal): string {
	return keysOf(proposal).sort().join('\n');
}

function keysOf({stage, topic, notes}: Proposal): string[] {
	return notes.map(note => `${stage} ${topic} ${note}`);
}
