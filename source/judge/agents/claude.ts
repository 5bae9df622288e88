import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {parseJson} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import type {Request} from '../request.ts';
import type {Agent, Reply, Usage} from './agent.ts';
import {endsInsideJson, findJson} from './model-text.ts';
import {
	type Command,
	describeCommand,
	type Environment,
	environmentWith,
	type Output,
	runProgram,
} from './run-program.ts';

const count = z.optional(z.number());

const resultSchema = z.object({
	type: z.literal('result'),
	is_error: z.boolean(),
	result: z.optional(z.string()),
	errors: z.optional(z.array(z.string())),
	structured_output: z.optional(z.unknown()),
	total_cost_usd: count,
	usage: z.optional(
		z.object({
			input_tokens: count,
			cache_creation_input_tokens: count,
			cache_read_input_tokens: count,
			output_tokens: count,
		}),
	),
});

/** How Claude Code starts, logs in and reaches its service. */
const setupVariables = [
	/^(ANTHROPIC_|CLAUDE_CONFIG_DIR$)/,
	/^CLAUDE_CODE_(USE_|SKIP_\w+_AUTH$|OAUTH_TOKEN$|CLIENT_(CERT|KEY|KEY_PASSPHRASE)$)/,
	/^CLAUDE_CODE_(DISABLE_EXPERIMENTAL_BETAS|GIT_BASH_PATH|MAX_OUTPUT_TOKENS)$/,
];

/** A cloud's credentials are passed only if Claude Code is set to use that cloud. */
const variablesByCloud = {
	CLAUDE_CODE_USE_BEDROCK: /^AWS_/,
	CLAUDE_CODE_USE_MANTLE: /^AWS_/,
	CLAUDE_CODE_USE_ANTHROPIC_AWS: /^AWS_/,
	CLAUDE_CODE_USE_VERTEX: /^(GOOGLE_|CLOUD_ML_|VERTEX_)/,
	CLAUDE_CODE_USE_FOUNDRY: /^AZURE_/,
};

/** The system prompt is no argument, because on Windows npm's `claude.cmd` cannot be given a line break. */
const systemFile = 'system.md';

const makeRoom = 'Raise CLAUDE_CODE_MAX_OUTPUT_TOKENS, or lower batch_tokens in your config.';

/** Claude Code, with no tools, hooks, memory or MCP servers. */
export function claudeAgent(model = 'sonnet'): Agent {
	return {
		author: `claude (${model})`,
		destination: `the service that Claude Code is set up to use, for the model ${model}`,
		isLocal: false,
		describe: request => describeCommand(commandFor(request, model, '<temporary>')),
		async call(request, signal) {
			const prepare = (folder: string): Command => {
				fs.writeFileSync(path.join(folder, systemFile), request.system);
				return commandFor(request, model, folder);
			};
			return replyIn(await runProgram(prepare, request.prompt, signal));
		},
	};
}

export async function isClaudeLoggedIn(): Promise<boolean> {
	const command = {program: 'claude', args: ['auth', 'status'], env: environment()};
	const output = await runProgram(() => command, '', AbortSignal.timeout(15_000)).catch(() => undefined);
	return output?.isOk === true;
}

function commandFor({schema}: Request, model: string, folder: string): Command {
	const args = [
		['-p', '--output-format', 'json', '--json-schema', JSON.stringify(schema)],
		// Unlike `--bare` and `--restricted`, safe mode keeps every way of logging in.
		['--tools', '', '--strict-mcp-config', '--safe-mode', '--disable-slash-commands'],
		['--permission-mode', 'dontAsk', '--permission-prompts', 'none', '--no-session-persistence'],
		['--system-prompt-file', path.join(folder, systemFile), '--model', model, '--max-turns', '3'],
	].flat();
	return {program: 'claude', args, env: environment()};
}

function environment(): Environment {
	const cloudVariables = Object.entries(variablesByCloud).flatMap(([name, pattern]) =>
		process.env[name] ? pattern : [],
	);
	return {
		...environmentWith(...setupVariables, ...cloudVariables),
		// Without this, an `@path` in a note uploads that file, tools or no tools.
		CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
		CLAUDE_CODE_MAX_RETRIES: '2',
	};
}

/** Neither the exit status nor `subtype` tells success: prose exits 0, and an API error is a `success`. */
function replyIn({isOk, stdout, failure}: Output): Reply {
	// With `verbose` in the user's settings, the result is one event among many.
	const result = [parseJson(stdout)]
		.flat()
		.map(event => resultSchema.safeParse(event).data)
		.findLast(Boolean);
	if (!result) {
		if (endsInsideJson(stdout))
			return {text: stdout, usage: {}, isCutShort: true, hint: `claude stopped early: ${failure}.`};
		throw new AgentError(`claude gave no result: ${failure}`, 'If it does not know a flag, update Claude Code.');
	}
	const {structured_output: json, result: text = ''} = result;
	const usage = usageOf(result);
	if (result.is_error || !isOk) {
		const cause = result.errors?.join('; ') ?? result.result ?? failure;
		throw new AgentError(`claude failed: ${cause}`, nextStepFor(cause));
	}
	if (json === undefined && endsInsideJson(text)) return {text, usage, isCutShort: true, hint: makeRoom};
	return {json: json ?? findJson(text), text, usage};
}

function nextStepFor(cause: string): string {
	if (/log(ged )?in|authenticat/i.test(cause)) return 'Run claude and log in.';
	return /output token maximum/i.test(cause) ? makeRoom : 'Try again later.';
}

function usageOf({usage = {}, total_cost_usd}: z.infer<typeof resultSchema>): Usage {
	const {input_tokens = 0, cache_creation_input_tokens = 0, cache_read_input_tokens = 0, output_tokens} = usage;
	const inputTokens = input_tokens + cache_creation_input_tokens + cache_read_input_tokens;
	return {inputTokens, outputTokens: output_tokens, costUsd: total_cost_usd};
}
