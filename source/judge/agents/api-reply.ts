import * as z from 'zod/mini';
import {parseJson} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import type {Reply} from './agent.ts';
import {endsInsideJson, findJson} from './model-text.ts';

/** A detail in an unexpected shape must not cost the answer. */
const ifValid = <Schema extends z.ZodMiniType>(schema: Schema) => z.catch(z.optional(schema), undefined);

const string = ifValid(z.string());
const amount = ifValid(z.number());

const messageSchema = z.object({
	content: z.nullish(z.union([z.string(), z.array(z.object({type: string, text: string}))])),
	reasoning_content: string,
	reasoning: string,
	refusal: string,
});

const completionSchema = z.object({
	choices: z.array(z.object({message: z.nullish(messageSchema), finish_reason: string})),
	usage: ifValid(z.object({prompt_tokens: amount, completion_tokens: amount, cost: amount})),
});

type Message = z.infer<typeof messageSchema>;

const makeRoom =
	'In your config, raise max_tokens, or lower reasoning_effort or batch_tokens. Or give the server a longer context.';

export function replyIn(body: string, address: string): Reply {
	const {choices: [choice] = [], usage: spent} = completionSchema.safeParse(parseJson(body)).data ?? {};
	if (choice?.finish_reason === 'content_filter')
		throw new AgentError("The provider's content filter stopped the answer", 'Try another --model.');
	if (!choice?.message)
		throw new AgentError(
			`${address} did not reply with a chat completion`,
			'Check the address, which usually ends in /v1.',
		);
	const {message} = choice;
	if (message.refusal) throw new AgentError(`The model refused: ${message.refusal}`, 'Try another --model.');

	const isOutOfRoom = choice.finish_reason === 'length';
	const text = contentOf(message) || answerInReasoning(message, isOutOfRoom);
	if (isOutOfRoom && !text) throw new AgentError('The model ran out of room before it had answered', makeRoom);
	const usage = {inputTokens: spent?.prompt_tokens, outputTokens: spent?.completion_tokens, costUsd: spent?.cost};
	if (isOutOfRoom || endsInsideJson(text)) return {text, usage, isCutShort: true, hint: makeRoom};
	return {json: findJson(text), text, usage};
}

function contentOf({content}: Message): string {
	const text = Array.isArray(content)
		? content.map(part => (part.type === 'text' ? part.text : '')).join('')
		: (content ?? '');
	return text.trim() ? text : '';
}

/** LM Studio and Ollama can file the whole answer under reasoning. Thoughts that were cut off are no answer. */
function answerInReasoning(message: Message, isOutOfRoom: boolean): string {
	const text = message.reasoning_content || message.reasoning || '';
	return isOutOfRoom && !text.trimStart().startsWith('{') ? '' : text;
}
