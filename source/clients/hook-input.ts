import * as z from 'zod/mini';
import {parseFile, validate} from '../support/schema.ts';

const inputSchema = z.object({
	hook_event_name: z.string(),
	session_id: z.nullish(z.string()),
	transcript_path: z.nullish(z.string()),
	cwd: z.nullish(z.string()),
	/** Why a session starts. */
	source: z.nullish(z.string()),
});

export type HookInput = z.infer<typeof inputSchema>;

export function parseHookInput(text: string): HookInput {
	const name = "The hook's input";
	return validate(
		inputSchema,
		parseFile(name, () => JSON.parse(text)),
		name,
	);
}

/** The output of a `SessionStart` hook that puts text before the model. */
export function additionalContext(text: string): string {
	return JSON.stringify({hookSpecificOutput: {hookEventName: 'SessionStart', additionalContext: text}});
}
