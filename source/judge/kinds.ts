// The shape of each answer. None has a field for a path, a pin or an authority, so a model has no way to name one.
import * as z from 'zod/mini';
import type {Kind} from '../pass/question.ts';
import {tasks} from './prompts.ts';

const text = z.string();
const rewrites = upTo(16, z.strictObject({old: upTo(8, text), new: text}));

/** Sentences of a note, and the one that is to carry what they say. */
export type Rewrite = z.infer<typeof rewrites>[number];

export const kinds = {
	inbox: kind('inbox', 40, {durable: z.boolean(), reason: text}),
	episodes: kind('episodes', 10, {
		lesson: z.enum(['none', 'fact', 'procedure', 'gotcha']),
		description: text,
		rewrites,
		reason: text,
	}),
	pair: kind('pair', 30, {
		relation: z.enum(['related', 'duplicate', 'superseded', 'conflict']),
		quoteA: text,
		quoteB: text,
		stale: z.enum(['neither', 'a', 'b']),
		reason: text,
	}),
	note: kind('note', 30, {
		contradictions: upTo(4, z.strictObject({stale: text, current: text, reason: text})),
		indexLine: z.nullable(z.strictObject({quote: text, new: text, reason: text})),
	}),
	merge: kind('merge', 8, {rewrites}),
	correction: kind('correction', 10, {new: z.nullable(text), reason: text}),
	split: kind('split', 20, {parts: upTo(6, z.strictObject({quotes: upTo(12, text), description: text})), reason: text}),
	shorter: kind('shorter', 12, {rewrites, reason: text}),
	refresh: kind('refresh', 10, {
		changes: upTo(8, z.strictObject({old: text, passage: text, new: text, reason: text})),
	}),
};

function kind<Shape extends z.core.$ZodLooseShape>(
	name: keyof typeof tasks,
	perCall: number,
	shape: Shape,
): Kind<z.infer<z.ZodMiniObject<Shape, z.core.$strict>>> {
	return {name, task: tasks[name], schema: z.strictObject(shape), perCall};
}

/** Every list is bounded, because a small model may otherwise repeat itself until its context is full. */
export function upTo<Item extends z.ZodMiniType>(count: number, item: Item): z.ZodMiniArray<Item> {
	return z.array(item).check(z.maxLength(count));
}
