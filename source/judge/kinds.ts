// What the kinds of question are built from. No answer has a field for a path, a pin or an authority, so a model cannot name one.
import * as z from 'zod/mini';
import type {Kind} from '../pass/question.ts';

export const rewriteList = upTo(16, z.strictObject({old: upTo(8, z.string()), new: z.string()}));

/** Sentences of a note, and the one that is to carry what they say. */
export type Rewrite = z.infer<typeof rewriteList>[number];

/** Closes the task of a question that is answered with a `rewriteList`. */
export const rewriteRules = `Each rewrite lists "old" sentences and the one "new" sentence that carries all that they say. Join only sentences that stand under the same heading. Keep the order of the words, every name, number, date, path, code span, link and technical term, and every "not", "must", "only" and "if" with the word that it governs. Add nothing. Code drops a rewrite that breaks these rules, and sentences that you do not list stay as they are.`;

/** `answer` has the fields of one answer, and no others are accepted. */
export function defineKind<Shape extends z.core.$ZodLooseShape>({
	answer,
	...kind
}: Omit<Kind, 'schema'> & {readonly answer: Shape}): Kind<z.infer<z.ZodMiniObject<Shape, z.core.$strict>>> {
	return {...kind, schema: z.strictObject(answer)};
}

/** Every list is bounded, because a small model may otherwise repeat itself until its context is full. */
export function upTo<Item extends z.ZodMiniType>(count: number, item: Item): z.ZodMiniArray<Item> {
	return z.array(item).check(z.maxLength(count));
}
