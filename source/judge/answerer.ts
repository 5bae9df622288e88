import type {Question} from '../pass/question.ts';

/** Gets each reply as it arrives, and `undefined` for a question that was asked and passed over. */
export type Take = (question: Question, reply: unknown) => void;

/** Whoever answers the open questions of a run. */
export type Answerer = {
	readonly author: string;
	/** The most tokens of notes in one call of an audit. One that is too small for an audit has none. */
	readonly auditTokens?: number;
	/** Set where a failed audit gives way to the smaller questions, and told why. */
	readonly fallBack?: (cause: string) => void;
	answer(questions: readonly Question[], take: Take): Promise<void>;
};
