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
	/** It is answered with corrections, and its questions are cut to the size of a call when they are made. */
	readonly isAudit?: boolean;
	/** Whether it is asked in a run that has an audit. Most kinds always are. */
	readonly besideAudit?: 'never' | 'on request';
	/** Makes an answer of what is whole in a reply that lacks the form asked for. Only for a kind with one question a call. */
	readonly salvage?: (text: string, json: unknown) => unknown;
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

/** A proposal that waits for a person, as plain data. */
export type Kept = Readonly<Record<string, unknown>>;

/** After a partial answer the notes still count as unread. */
export type AuditResult = {readonly toKeep: readonly Kept[]; readonly isPartial: boolean};

/** Makes the questions that cover the unread subjects, each of at most `maxTokens`. */
export type PoseAudit = (
	isUnread: (subject: string) => boolean,
	maxTokens: number,
) => Promise<readonly Question<AuditResult>[]>;

/** What `--auto` may apply of a model's proposals. */
export type Permits = {readonly rewording: boolean; readonly forgetting: boolean; readonly rules: boolean};

export type Judge = {
	readonly permits: Permits;
	/** What audits and clients have proposed, in this run and before it. */
	readonly kept: readonly CheckedAnswer<unknown>[];
	/** An id for a note's content, or with `listing` that and its index line; for an index, all but its entries. What dream itself changes keeps its id. */
	identify(draft: Draft, note: Note, aspect?: 'listing'): string;
	/** Whether dream made this note, and nobody has edited it since. */
	isWrittenByDream(draft: Draft, note: Note): boolean;
	/** Has the open questions answered, most urgent first, as far as this run may call a model. */
	ask(questions: readonly Question[]): Promise<void>;
	/** Like `ask`, for a shortlist that shifts as the KB grows: a question among subjects surveyed before is not asked. */
	survey(questions: readonly Question[], subjects: readonly string[]): Promise<void>;
	/** Puts the audit, once in a run, if there is a model that can take it. */
	audit(pose: PoseAudit): Promise<void>;
	answerTo<Value>(question: Question<Value>): CheckedAnswer<Value> | undefined;
};
