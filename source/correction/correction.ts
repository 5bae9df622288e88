import type {Range} from '../note/splice.ts';

export const actions = ['replace', 'retire', 'remove', 'supersede'] as const;

export type Action = (typeof actions)[number];

/** Some words of a note, which is named by its path. */
export type Quote = {readonly note: string; readonly quote?: string};

export type CorrectionEdit = Quote & {
	readonly action: Action;
	/** What a `replace` puts in. */
	readonly text?: string;
	/** The span itself, where code found it. It holds only for the draft that it was found in. */
	readonly range?: Range;
};

/** One changed fact, with an edit for every place that still tells the old one. With no edits it is a question. */
export type Correction = {
	readonly fact: string;
	readonly basis: 'stated' | 'inferred';
	readonly evidence: readonly Quote[];
	readonly edits: readonly CorrectionEdit[];
	/** The owner's own words. */
	readonly said?: string;
	/** The model or client that proposed it. Only code sets it. */
	readonly author?: string;
	/** Text from outside the KB that new text may draw on, such as a fetched page. Only code sets it. */
	readonly sources?: readonly string[];
};
