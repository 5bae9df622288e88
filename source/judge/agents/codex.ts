import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import {parseJson} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import type {Agent, Reply} from './agent.ts';
import {endsInsideJson} from './model-text.ts';
import {type Command, describeCommand, environmentWith, type Output, runProgram} from './run-program.ts';

/** Each of these offers tools, or brings in text that is not dream's. */
const features =
	'shell_tool unified_exec view_image apps plugins browser_use computer_use image_generation goals hooks memories sleep_tool tool_suggest model_catalog_lookup';

/** Switching features off still leaves a JavaScript tool on offer. Only a model's entry in the catalog takes it away. */
const withoutTools = {
	tool_mode: null,
	apply_patch_tool_type: null,
	multi_agent_version: null,
	experimental_supported_tools: [],
	supports_search_tool: false,
};

const catalogSchema = z.object({models: z.array(z.looseObject({slug: z.string()}))});

const eventSchema = z.object({
	type: z.string(),
	item: z.optional(z.object({type: z.string(), text: z.optional(z.string())})),
	usage: z.optional(z.object({input_tokens: z.number(), output_tokens: z.number()})),
	error: z.optional(z.object({message: z.string()})),
});

const otherWay = "OpenAI's API needs no Codex: --agent https://api.openai.com/v1 --model <name>.";

/** Codex, with no tools and an empty home, since it would send the `AGENTS.md` of the user's own. */
export function codexAgent(model = 'gpt-6-luna'): Agent {
	let catalog: Promise<string> | undefined;
	return {
		author: `codex (${model})`,
		destination: `${process.env.OPENAI_BASE_URL ?? 'OpenAI'} through Codex, for the model ${model}`,
		isLocal: false,
		describe: () => describeCommand(commandIn('<temporary>', argsFor('<temporary>', model))),
		async call({system, prompt, schema}, signal) {
			catalog ??= catalogWithoutTools(model, signal);
			const files = {'catalog.json': await catalog, 'instructions.md': system, 'schema.json': JSON.stringify(schema)};
			const prepare = (folder: string): Command => {
				for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
				return commandIn(folder, argsFor(folder, model));
			};
			return replyIn(await runProgram(prepare, prompt, signal));
		},
	};
}

function commandIn(folder: string, args: readonly string[]): Command {
	return {program: 'codex', args, env: {...environmentWith(/^CODEX_API_KEY$/), CODEX_HOME: folder}};
}

function argsFor(folder: string, model: string): string[] {
	const {OPENAI_BASE_URL: baseUrl} = process.env;
	const settings = {
		approval_policy: 'never',
		web_search: 'disabled',
		model_reasoning_effort: 'low',
		'agents.enabled': false,
		'tools.experimental_request_user_input.enabled': false,
		project_doc_max_bytes: 0,
		'skills.include_instructions': false,
		model_instructions_file: path.join(folder, 'instructions.md'),
		model_catalog_json: path.join(folder, 'catalog.json'),
		...(baseUrl && {openai_base_url: baseUrl}),
	};
	return [
		['exec', '--ignore-user-config', '--ignore-rules', '--ephemeral', '--skip-git-repo-check'],
		['--sandbox', 'read-only', '--json', '--color', 'never'],
		['--model', model, '--output-schema', path.join(folder, 'schema.json')],
		...Object.entries(settings).map(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]),
		...features.split(' ').map(feature => ['--disable', feature]),
	].flat();
}

async function catalogWithoutTools(model: string, signal: AbortSignal): Promise<string> {
	const {stdout, failure} = await runProgram(folder => commandIn(folder, ['debug', 'models', '--bundled']), '', signal);
	const models = catalogSchema.safeParse(parseJson(stdout)).data?.models;
	if (!models)
		throw new AgentError(`This codex cannot be run without tools: it gave no catalog, and ${failure}`, otherWay);
	if (!models.some(({slug}) => slug === model)) {
		throw new AgentError(
			`codex cannot run ${model} without tools, because its catalog lacks that model`,
			`Give --model one of ${models.map(({slug}) => slug).join(', ')}.`,
		);
	}
	return JSON.stringify({models: models.map(entry => ({...entry, ...withoutTools}))});
}

/** `error` events come in runs that succeed too, so only the end of the turn counts. */
function replyIn({isOk, stdout, failure}: Output): Reply {
	const events = stdout.split('\n').flatMap(line => eventSchema.safeParse(parseJson(line)).data ?? []);
	const end = events.findLast(({type}) => type === 'turn.completed' || type === 'turn.failed');
	const text = events.findLast(({item}) => item?.type === 'agent_message')?.item?.text ?? '';
	const usage = {inputTokens: end?.usage?.input_tokens, outputTokens: end?.usage?.output_tokens};
	if (endsInsideJson(text)) return {text, usage, isCutShort: true, hint: 'Lower batch_tokens in your config.'};
	if (!end)
		throw new AgentError(`codex gave no result: ${failure}`, `If it does not know a flag, update it. ${otherWay}`);
	if (!isOk || end.error) {
		const cause = end.error?.message ?? failure;
		throw new AgentError(`codex failed: ${cause}`, /\b401\b/.test(cause) ? 'Check CODEX_API_KEY.' : 'Try again later.');
	}
	return {json: parseJson(text), text, usage};
}
