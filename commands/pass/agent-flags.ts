import {DreamError, exitStatus, UsageError} from '../../source/support/errors.ts';
import type {PassFlags} from '../cli/flags.ts';

/** Refuses flags of the judge that would do nothing, and those that a schedule or another agent must not give. */
export function checkAgentFlags({
	agent,
	showPrompt,
	model,
	timeout,
	maxCalls,
	allowForget,
	allowElevated,
}: PassFlags): void {
	const permit = allowForget ? '--allow-forget' : allowElevated && '--allow-elevated';
	if (permit && !(process.stdin.isTTY && process.stdout.isTTY)) {
		throw new DreamError(`${permit} needs a person at a terminal`, {
			hint: "Leave it out: the model's other proposals then wait for your next review.",
			status: exitStatus.needsTerminal,
		});
	}
	const given = {
		'--model': model,
		'--timeout': timeout,
		'--max-calls': maxCalls,
		'--allow-forget': allowForget,
		'--allow-elevated': allowElevated,
	};
	const [idle] = Object.entries(given).find(([, value]) => value !== undefined) ?? [];
	if (idle && agent === undefined && !showPrompt)
		throw new UsageError(`${idle} is for a run with a model`, 'Use it with --agent.');
}
