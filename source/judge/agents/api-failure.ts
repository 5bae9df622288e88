import * as z from 'zod/mini';
import {maskSecrets, redactionMark} from '../../secrets/secrets.ts';
import {parseJson, shorten} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';

/** `status` is 0 when no reply came, and 200 for an error in the body that gives no status of its own. */
export type Failure = {readonly status: number; readonly message: string};

const errorSchema = z.union([
	z.pipe(
		z.string(),
		z.transform(message => ({message, code: undefined, metadata: undefined})),
	),
	z.object({
		message: z.string(),
		code: z.optional(z.unknown()),
		/** OpenRouter's own message is general, and `raw` has the provider's. */
		metadata: z.catch(z.optional(z.object({raw: z.string()})), undefined),
	}),
]);

const bodySchema = z.object({
	error: z.nullish(errorSchema),
	choices: z.nullish(z.array(z.object({error: z.nullish(errorSchema), finish_reason: z.nullish(z.string())}))),
});

/** A gateway sends status 200 once the model has started, and reports a later failure in the body. */
export function failureIn(status: number, body: string): Failure | undefined {
	const error = errorIn(body);
	if (!error) return status === 200 ? undefined : {status, message: body};
	const {code, message, metadata} = error;
	return {
		status: status === 200 && typeof code === 'number' ? code : status,
		message: metadata ? `${message}: ${errorIn(metadata.raw)?.message ?? metadata.raw}` : message,
	};
}

export function isAboutContext({message}: Failure): boolean {
	return /context|prompt is too long/i.test(message);
}

export function errorFor({origin}: URL, failure: Failure, key: string | undefined): AgentError {
	const {status, message} = failure;
	// Some servers repeat the key that they turned down.
	const cause = shorten(maskSecrets(key ? message.replaceAll(key, redactionMark) : message), 300);
	if (status === 0) return new AgentError(`${origin} cannot be reached: ${cause}`, 'Check that the server is running.');
	const reply = status === 200 ? 'an error' : `status ${status}`;
	return new AgentError(`${origin} replied with ${reply}${cause && `: ${cause}`}`, nextStepFor(failure));
}

function errorIn(body: string): z.infer<typeof errorSchema> | undefined {
	// Gemini wraps its error in a list.
	const {error, choices} = bodySchema.safeParse([parseJson(body)].flat()[0]).data ?? {};
	const choice = choices?.[0];
	const unexplained = choice?.finish_reason === 'error' ? {message: 'the model failed while answering'} : undefined;
	return error ?? choice?.error ?? unexplained;
}

function nextStepFor(failure: Failure): string {
	const {status} = failure;
	if (status === 401 || status === 403) return 'Put its key in DREAM_API_KEY.';
	if (status === 402) return 'Add credit to the account.';
	if (status === 408 || status === 429 || status >= 500) return 'Try again later.';
	if (isAboutContext(failure)) return 'Give the server a longer context, or lower batch_tokens in your config.';
	if (status === 200) return 'Try again later, or check the address and --model.';
	return 'Check the address, which usually ends in /v1, and --model.';
}
