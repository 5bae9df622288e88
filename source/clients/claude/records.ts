import * as z from 'zod/mini';
import type {RecordReader, TranscriptEvent, Words} from '../transcript/events.ts';
import {refusalReasonIn, typedIn} from './user-text.ts';

const blockSchema = z.object({
	type: z.string(),
	text: z.optional(z.string()),
	name: z.optional(z.string()),
	input: z.catch(z.optional(z.object({file_path: z.optional(z.string()), notebook_path: z.optional(z.string())})), {}),
	is_error: z.optional(z.unknown()),
	content: z.optional(z.unknown()),
});

const contentSchema = z.union([z.string(), z.array(blockSchema)]);

/** Who sent a message. Older versions do not say. */
const originSchema = z.nullish(z.object({kind: z.string()}));

const common = {sessionId: z.optional(z.string()), cwd: z.optional(z.string()), timestamp: z.optional(z.string())};

const recordSchema = z.discriminatedUnion('type', [
	z.object({
		...common,
		type: z.enum(['user', 'assistant']),
		origin: originSchema,
		message: z.object({content: contentSchema}),
	}),
	// What is typed while the agent works is stored in this form alone.
	z.object({
		...common,
		type: z.literal('attachment'),
		attachment: z.object({
			type: z.literal('queued_command'),
			commandMode: z.optional(z.literal('prompt')),
			// The client queues prompts of its own too.
			isMeta: z.nullish(z.literal(false)),
			origin: originSchema,
			prompt: contentSchema,
		}),
	}),
]);

type Block = z.infer<typeof blockSchema>;

const recordTypes: ReadonlySet<unknown> = new Set(['user', 'assistant', 'attachment']);
const changingTools = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);

export const readClaudeRecord: RecordReader = record => {
	if (!recordTypes.has(record.type)) return [];
	const {data} = recordSchema.safeParse(record);
	if (!data) return [];
	const [content, origin] =
		data.type === 'attachment' ? [data.attachment.prompt, data.attachment.origin] : [data.message.content, data.origin];
	const blocks: Block[] = typeof content === 'string' ? [{type: 'text', text: content}] : content;
	// In a side chain the "user" is the agent, briefing a subagent.
	const isSpoken = !(record.isSidechain || record.isMeta || record.isCompactSummary || record.isApiErrorMessage);
	const by = data.type === 'assistant' ? 'agent' : 'user';
	const isFromOthers = by === 'user' && origin && origin.kind !== 'human';

	const events: TranscriptEvent[] = [{kind: 'session', id: data.sessionId, cwd: data.cwd}];
	for (const block of blocks) {
		const path = block.input?.file_path ?? block.input?.notebook_path;
		if (block.type === 'tool_use' && path)
			events.push({kind: 'file', path, isChanged: changingTools.has(block.name ?? '')});
		const words = isSpoken && !isFromOthers && wordsIn(block);
		if (words) events.push({kind: 'speech', by, ...words, time: data.timestamp});
	}
	return events;
};

function wordsIn({type, text = '', is_error: isError, content}: Block): Words | undefined {
	if (type === 'text') return typedIn(text);
	return type === 'tool_result' && isError && typeof content === 'string' ? refusalReasonIn(content) : undefined;
}
