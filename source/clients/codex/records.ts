import * as z from 'zod/mini';
import {isPlainObject} from '../../support/collections.ts';
import type {RecordReader, TranscriptEvent} from '../transcript/events.ts';

const sessionSchema = z.object({id: z.optional(z.string()), cwd: z.optional(z.string())});

const itemSchema = z.discriminatedUnion('type', [
	z.object({
		type: z.enum(['UserMessage', 'AgentMessage']),
		content: z.array(z.object({text: z.optional(z.string())})),
	}),
	z.object({
		type: z.literal('CommandExecution'),
		parsed_cmd: z.array(z.object({type: z.string(), path: z.nullish(z.string())})),
	}),
	z.object({type: z.literal('FileChange'), changes: z.record(z.string(), z.unknown())}),
]);

/** Reads only the events. `response_item` repeats them, along with injected context under the user's name. */
export const readCodexRecord: RecordReader = ({type, payload, timestamp}) => {
	if (!isPlainObject(payload)) return [];
	if (type === 'session_meta') return [{kind: 'session', ...sessionSchema.safeParse(payload).data}];
	if (type !== 'event_msg' || payload.type !== 'item_completed') return [];
	const {data: item} = itemSchema.safeParse(payload.item);
	return item ? eventsOf(item, typeof timestamp === 'string' ? timestamp : undefined) : [];
};

function eventsOf(item: z.infer<typeof itemSchema>, time: string | undefined): TranscriptEvent[] {
	switch (item.type) {
		case 'FileChange':
			return Object.keys(item.changes).map(path => ({kind: 'file', path, isChanged: true}));
		case 'CommandExecution':
			return item.parsed_cmd.flatMap(({type, path}) =>
				type === 'read' && path ? {kind: 'file', path, isChanged: false} : [],
			);
		default: {
			const text = item.content.map(part => part.text ?? '').join('\n');
			return [{kind: 'speech', by: item.type === 'UserMessage' ? 'user' : 'agent', text, time}];
		}
	}
}
