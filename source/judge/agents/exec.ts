import path from 'node:path';
import * as z from 'zod/mini';
import {parseJson} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import type {Agent} from './agent.ts';
import {endsInsideJson} from './model-text.ts';
import {describeCommand, environmentWith, runProgram} from './run-program.ts';

const amount = z.optional(z.number());

const usageSchema = z.object({usage: z.object({inputTokens: amount, outputTokens: amount, costUsd: amount})});

const showPrompt = 'To see what it was given, add --show-prompt.';

/** The user's own program. It reads one request as JSON and prints the answers as JSON. */
export function execAgent(program: string, model: string | undefined): Agent {
	const command = {program, args: [], env: environmentWith(/^DREAM_/)};
	const name = path.basename(program);
	return {
		author: model ? `${name} (${model})` : name,
		destination: `the program ${program}`,
		isLocal: false,
		mayNotKnowAudit: true,
		describe: () => describeCommand(command),
		async call(request, signal) {
			const {isOk, stdout, failure} = await runProgram(() => command, JSON.stringify({...request, model}), signal);
			if (endsInsideJson(stdout))
				return {text: stdout, usage: {}, isCutShort: true, hint: `${name} stopped early: ${failure}. ${showPrompt}`};
			if (!isOk) throw new AgentError(`${program} failed: ${failure}`, showPrompt);
			const json = parseJson(stdout);
			return {json, text: stdout, usage: usageSchema.safeParse(json).data?.usage ?? {}};
		},
	};
}
