import type {Note} from '../../note/note.ts';

/** Some files before and after a change, with what the change admits to. */
export type Transition = {
	readonly before: readonly Note[];
	readonly after: readonly Note[];
	/** The claims and frontmatter entries that it names as removed, each on one line. */
	readonly named: ReadonlySet<string>;
	readonly sources: readonly string[];
	/** The origins of pinned notes that the owner was asked about. */
	readonly unpinned: ReadonlySet<string>;
};

export type Violation = {
	readonly kind: 'lost' | 'invented' | 'protected';
	readonly note: string;
	readonly text: string;
};

export function claimTextsOf(notes: readonly Note[]): Set<string> {
	const texts = new Set<string>();
	for (const {claims} of notes) for (const {text} of claims) texts.add(text);
	return texts;
}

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
