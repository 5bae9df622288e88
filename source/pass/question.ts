// What a stage knows of a model: it asks questions, and gets back only what its own checks let through.
import type * as z from 'zod/mini';
import type {Draft} from '../kb/draft.ts';
import type {Note} from '../note/note.ts';

/** One sort of question. A call holds questions of one kind. */
export type Kind<Reply = unknown> = {
	readonly name: string;
	/** What the model is asked to do, and why. */
	readonly task: string;
	readonly schema: z.ZodMiniType<Reply>;
	/** The most questions in one call, which bounds the length of its reply. */
	readonly perCall: number;
};

/** What the model is shown, before secrets are masked. */
export type Material = {
	/** Texts by name. One that several questions need is sent once. */
	readonly documents: Readonly<Record<string, string>>;
	readonly fields: Readonly<Record<string, string | readonly string[]>>;
};

export type Question<Value = unknown> = {
	/** A hash of the kind and the subjects. */
	readonly id: string;
	readonly kind: Kind;
	/** Names the content that it is about. */
	readonly subjects: readonly string[];
	/** The origins of the files concerned. */
	readonly notes: readonly string[];
	/** An answer is used if there is one, but no call is spent on it. */
	readonly isOptional?: boolean;
	readonly show: () => Material;
	/** Checks a reply against today's text. It throws a `Rejection`, or tells `reportProblem` why a part of it is left out. */
	readonly read: (reply: unknown, reportProblem: (problem: string) => void) => Value;
};

/** An answer that passed its checks. */
export type CheckedAnswer<Value> = {
	readonly value: Value;
	readonly author: string;
	/** It came through MCP, so it waits for a person. */
	readonly isSubmitted: boolean;
};

/** What `--auto` may apply of a model's proposals. */
export type Permits = {readonly rewording: boolean; readonly forgetting: boolean; readonly rules: boolean};

export type Judge = {
	readonly permits: Permits;
	/** An id for a note's content, or with `listing` that and its index line. What dream itself changes keeps its id. */
	identify(draft: Draft, note: Note, aspect?: 'listing'): string;
	/** Whether dream made this note, and nobody has edited it since. */
	isWrittenByDream(draft: Draft, note: Note): boolean;
	/** Has the open questions answered, most urgent first, as far as this run may call a model. */
	ask(questions: readonly Question[]): Promise<void>;
	/** Like `ask`, for a shortlist that shifts as the KB grows: a question among subjects surveyed before is not asked. */
	survey(questions: readonly Question[], subjects: readonly string[]): Promise<void>;
	answerTo<Value>(question: Question<Value>): CheckedAnswer<Value> | undefined;
};
