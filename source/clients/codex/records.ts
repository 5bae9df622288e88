import * as z from 'zod/mini';
import {isPlainObject} from '../../support/collections.ts';
import type {RecordReader, TranscriptEvent} from '../transcript/events.ts';

const sessionSchema = z.object({id: z.optional(z.string()), cwd: z.optional(z.string())});

const changesSchema = z.record(z.string(), z.unknown());

const itemSchema = z.discriminatedUnion('type', [
	z.object({
		type: z.enum(['UserMessage', 'AgentMessage']),
		content: z.array(z.object({text: z.optional(z.string())})),
	}),
	z.object({
		type: z.literal('CommandExecution'),
		parsed_cmd: z.array(z.object({type: z.string(), path: z.nullish(z.string())})),
	}),
	z.object({type: z.literal('FileChange'), changes: changesSchema}),
	// A thread in the legacy history mode has these events in place of items.
	z.object({type: z.enum(['user_message', 'agent_message']), message: z.string()}),
	z.object({type: z.literal('patch_apply_end'), success: z.optional(z.literal(true)), changes: changesSchema}),
]);

/** An IDE or the desktop app puts open tabs, selections and attached files before the request. */
const preamble = /^\s*(?:# [\s\S]*\n)?## My request(?: for Codex)?:\s*/;

/** What Codex itself sends under the user's name. */
const generated = /^\s*<(?:subagent_notification|turn_aborted|environment_context)>/;

/** Reads only the events. `response_item` repeats them, along with injected context under the user's name. */
export const readCodexRecord: RecordReader = ({type, payload, timestamp}) => {
	if (!isPlainObject(payload)) return [];
	if (type === 'session_meta') {
		const isSubagent = isPlainObject(payload.source) && 'subagent' in payload.source;
		return [{kind: 'session', ...sessionSchema.safeParse(payload).data, isSubagent}];
	}
	if (type !== 'event_msg') return [];
	const {data: item} = itemSchema.safeParse(payload.type === 'item_completed' ? payload.item : payload);
	return item ? eventsOf(item, typeof timestamp === 'string' ? timestamp : undefined) : [];
};

function eventsOf(item: z.infer<typeof itemSchema>, time: string | undefined): TranscriptEvent[] {
	switch (item.type) {
		case 'FileChange':
		case 'patch_apply_end':
			return Object.keys(item.changes).map(path => ({kind: 'file', path, isChanged: true}));
		case 'CommandExecution':
			return item.parsed_cmd.flatMap(({type, path}) =>
				type === 'read' && path ? {kind: 'file', path, isChanged: false} : [],
			);
		default: {
			const text = 'message' in item ? item.message : item.content.map(part => part.text ?? '').join('\n');
			if (item.type === 'AgentMessage' || item.type === 'agent_message')
				return [{kind: 'speech', by: 'agent', text, time}];
			return generated.test(text) ? [] : [{kind: 'speech', by: 'user', text: text.replace(preamble, ''), time}];
		}
	}
}
