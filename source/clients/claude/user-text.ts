// Tells what a person typed from the text that Claude Code puts around it, or writes under the user's name.
import type {Words} from '../transcript/events.ts';

const generated = /^\s*(?:<(?:local-command-|bash-|task-notification|user-prompt-submit-hook)|\[Request interrupted)/;
const fromAnotherAgent = /^\s*(?:<(?:teammate|agent|cross-session)-message\b|Another Claude session sent a message)/;
const injected = /<(system-reminder|ide_\w+)>[\s\S]*?(?:<\/\1>|$)/g;

const refusal = /^The user doesn't want to proceed with this tool use\..* the user said:\s/;
const afterReason = /\n\nNote: The user's next message[\s\S]*/;
/** Claude Code gives this as the reason when the user would rather discuss its questions. */
const generatedReason = /^The user wants to clarify/;

export function typedIn(message: string): Words | undefined {
	const text = message.replace(injected, '');
	if (generated.test(text) || fromAnotherAgent.test(text)) return undefined;
	return /^\s*<command-/.test(text) ? argumentsIn(text) : {text};
}

/** What the user told the agent to do instead of a tool call. */
export function refusalReasonIn(toolError: string): Words | undefined {
	if (!refusal.test(toolError)) return undefined;
	const text = toolError.replace(refusal, '').replace(afterReason, '').replace(injected, '');
	return generatedReason.test(text) ? undefined : {text};
}

function argumentsIn(message: string): Words | undefined {
	const command = /<command-name>([^<]*)</.exec(message)?.[1];
	const text = /<command-args>([\s\S]*?)(?:<\/command-args>|$)/.exec(message)?.[1];
	// After /compact, "remember the failing tests" is meant for one summary.
	return text && command !== '/compact' ? {text, command} : undefined;
}
