import * as z from 'zod/mini';
import type {RecordReader, TranscriptEvent} from '../transcript/events.ts';

const blockSchema = z.object({
	type: z.string(),
	text: z.optional(z.string()),
	name: z.optional(z.string()),
	input: z.catch(z.object({file_path: z.optional(z.string()), notebook_path: z.optional(z.string())}), {}),
});

const recordSchema = z.object({
	sessionId: z.optional(z.string()),
	cwd: z.optional(z.string()),
	timestamp: z.optional(z.string()),
	message: z.object({content: z.union([z.string(), z.array(blockSchema)])}),
});

const changingTools = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);

/** Claude Code writes these under the user's name. */
const generatedMessage =
	/^\s*(?:<(?:command-|local-command-|bash-|task-notification|user-prompt-submit-hook)|\[Request interrupted)/;
const injected = /<(system-reminder|ide_\w+)>[\s\S]*?(?:<\/\1>|$)/g;

export const readClaudeRecord: RecordReader = record => {
	if (record.type !== 'user' && record.type !== 'assistant') return [];
	const {data} = recordSchema.safeParse(record);
	if (!data) return [];
	const {content} = data.message;
	const blocks: z.infer<typeof blockSchema>[] =
		typeof content === 'string' ? [{type: 'text', text: content, input: {}}] : content;
	// In a side chain the "user" is the agent, briefing a subagent.
	const isSpoken = !(record.isSidechain || record.isMeta || record.isCompactSummary || record.isApiErrorMessage);
	const by = record.type === 'user' ? 'user' : 'agent';

	const events: TranscriptEvent[] = [{kind: 'session', id: data.sessionId, cwd: data.cwd}];
	for (const {type, text = '', name = '', input} of blocks) {
		const path = input.file_path ?? input.notebook_path;
		if (type === 'tool_use' && path) events.push({kind: 'file', path, isChanged: changingTools.has(name)});
		if (type === 'text' && isSpoken && !generatedMessage.test(text))
			events.push({kind: 'speech', by, text: text.replace(injected, ''), time: data.timestamp});
	}
	return events;
};
