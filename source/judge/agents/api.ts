import * as z from 'zod/mini';
import {parseJson} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import type {Request} from '../request.ts';
import type {Agent, Reply} from './agent.ts';
import {isLoopback} from './loopback.ts';

const text = z.nullish(z.string());

const completionSchema = z.object({
	choices: z.array(z.object({message: z.object({content: text, refusal: text}), finish_reason: text})),
	usage: z.nullish(z.object({prompt_tokens: z.number(), completion_tokens: z.number(), cost: z.nullish(z.number())})),
});

/** A small model that starts to repeat itself would otherwise go on until its context is full. */
const maxLocalTokens = 4096;

/** Any server that speaks OpenAI's chat completions. */
export function apiAgent(base: URL, model: string | undefined): Agent {
	const url = new URL(base);
	url.pathname = `${base.pathname.replace(/\/(chat\/completions\/?)?$/, '') || '/v1'}/chat/completions`;
	const keyName = keyNameFor(url);
	const isLocal = isLoopback(url);
	const address = url.origin + url.pathname;
	return {
		author: model ? `${model} (${url.host})` : url.host,
		destination: model ? `${address}, for the model ${model}` : address,
		isLocal,
		describe: () => ({command: `POST ${address}`, variables: keyName ? [keyName] : []}),
		async call(request, signal) {
			// Hosted reasoning models refuse both of these settings.
			const body = {model, ...messagesFor(request), ...(isLocal && {temperature: 0, max_tokens: maxLocalTokens})};
			const {post} = await import('./http.ts');
			return replyIn(await post(url, body, keyName && process.env[keyName], signal), address);
		},
	};
}

/** OpenAI's key is in many environments, and goes to no other server. */
function keyNameFor({origin}: URL): string | undefined {
	const names = origin === 'https://api.openai.com' ? ['DREAM_API_KEY', 'OPENAI_API_KEY'] : ['DREAM_API_KEY'];
	return names.find(name => process.env[name]);
}

function messagesFor({system, prompt, schema}: Request): Record<string, unknown> {
	return {
		messages: [
			// A local server holds a model to the schema without showing it, and some servers ignore it.
			{role: 'system', content: `${system}\n\nYour reply must fit this JSON Schema:\n${JSON.stringify(schema)}`},
			{role: 'user', content: prompt},
		],
		response_format: {type: 'json_schema', json_schema: {name: 'answers', strict: true, schema}},
	};
}

function replyIn(body: string, address: string): Reply {
	const {choices: [choice] = [], usage} = completionSchema.safeParse(parseJson(body)).data ?? {};
	if (!choice)
		throw new AgentError(
			`${address} did not reply with a chat completion`,
			'Check the address, which usually ends in /v1.',
		);
	const {content, refusal} = choice.message;
	if (refusal) throw new AgentError(`The model refused: ${refusal}`, 'Try another --model.');
	if (choice.finish_reason === 'length') {
		throw new AgentError(
			'The model ran out of room before it had answered',
			'Give the server a longer context, lower batch_tokens in your config, or try a larger model.',
		);
	}
	// A server that ignores the schema passes on the model's thoughts and code fence.
	const json = (content ?? '')
		.replace(/^\s*<think>[\s\S]*?<\/think>/, '')
		.trim()
		.replace(/^```(?:json)?|```$/g, '');
	return {
		json: parseJson(json),
		text: content ?? '',
		usage: {
			inputTokens: usage?.prompt_tokens,
			outputTokens: usage?.completion_tokens,
			costUsd: usage?.cost ?? undefined,
		},
	};
}
