import type {Commit} from './log.ts';
import type {Reference} from './references.ts';

/** A reference with the commit at which its line was written. */
export type Dated<Kind extends Reference = Reference> = {
	readonly reference: Kind;
	readonly commit: Commit;
	/** For a line that git does not hold, the commit of a day later: its author may have seen work that was not yet committed. */
	readonly dayAfter?: Commit;
};

/** Why a reference is stale. */
export type Verdict = {
	readonly message: string;
	/** What belongs in the reference's place, where git shows it. */
	readonly replacement?: string;
	/** The path that has gone, from the repository's top. */
	readonly gonePath?: string;
};

export type Verdicts = readonly (readonly [Reference, Verdict])[];
