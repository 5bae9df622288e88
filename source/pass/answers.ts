import type {Draft} from '../kb/draft.ts';
import type {Choice, ChoiceKind, Proposal} from './proposal.ts';

/**
 * The kind of a choice, `skip`, or a choice of the owner's own making, such as an edited note. The last holds only
 * while the proposal's files are as they were when it was made.
 */
export type Answer = ChoiceKind | typeof skip | {readonly choice: Choice; readonly madeFor: string};

/** By proposal id. */
export type Answers = ReadonlyMap<string, Answer>;

/** The only difference between the ways to run a pass: what happens to a proposal that nobody has answered. */
export type Decider = (proposal: Proposal, draft: Draft) => boolean;

export const skip = 'skip';

/** What a review starts with ticked. */
export const takeTicked: Decider = ({trust, contenders}) => trust !== 'optional' && !contenders;

/** What line mode reports, which shows no diff. */
export const takeReported: Decider = (proposal, draft) => takeTicked(proposal, draft) && !proposal.meta.waitsFor;

/** What `--auto` applies. */
export const takeSafe: Decider = ({trust, contenders}) => trust === 'safe' && !contenders;
