import type {Note} from '../../note/note.ts';

/** Some files before and after a change, with what the change admits to. */
export type Transition = {
	readonly before: readonly Note[];
	readonly after: readonly Note[];
	/** The texts that it names as removed. */
	readonly named: ReadonlySet<string>;
	readonly sources: readonly string[];
	/** The origins of the pinned notes that the owner was asked about, and of the files in which only links move. */
	readonly unpinned: ReadonlySet<string>;
};

export type Violation = {
	readonly kind: 'lost' | 'invented' | 'protected';
	readonly note: string;
	readonly text: string;
};

export function describeViolation({kind, note, text}: Violation): string {
	switch (kind) {
		case 'lost':
			return `${note} would lose "${text}"`;
		case 'invented':
			return `${note} would gain "${text}", which none of its inputs holds`;
		case 'protected':
			return `${note} is protected: ${text}`;
	}
}
