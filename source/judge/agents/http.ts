import {setTimeout as sleep} from 'node:timers/promises';
import {Agent, EnvHttpProxyAgent, request} from 'undici';
import * as z from 'zod/mini';
import {maskSecrets, redactionMark} from '../../secrets/secrets.ts';
import {describeCause, errorCode} from '../../support/errors.ts';
import {parseJson, shorten} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';
import {isLoopback} from './loopback.ts';

/** `status` is 0 when no reply came. */
type Outcome = {readonly status: number; readonly text: string; readonly isPassing: boolean; readonly wait?: number};

const maxAttempts = 3;
const firstWait = 500;
const maxWaitMs = 60_000;
const maxBytes = 16 * 1024 * 1024;

const errorSchema = z.object({error: z.union([z.string(), z.object({message: z.string()})])});

/** Posts JSON and gives the body of a good reply. It tries again after a failure that may pass, and follows no redirect. */
export async function post(url: URL, body: unknown, key: string | undefined, signal: AbortSignal): Promise<string> {
	for (let attempt = 1; ; attempt++) {
		const outcome = await send(url, JSON.stringify(body), key, signal);
		if (outcome.status === 200) return outcome.text;
		if (!outcome.isPassing || attempt === maxAttempts) throw failureOf(url, outcome, key);
		await sleep(Math.min(outcome.wait ?? firstWait * 4 ** (attempt - 1), maxWaitMs), undefined, {signal});
	}
}

async function send(url: URL, body: string, key: string | undefined, signal: AbortSignal): Promise<Outcome> {
	// A slow model is silent for minutes, so `--timeout` is the only clock.
	const limits = {headersTimeout: 0, bodyTimeout: 0, maxResponseSize: maxBytes};
	const dispatcher = isLoopback(url) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
	const headers = {'content-type': 'application/json', ...(key && {authorization: `Bearer ${key}`})};
	try {
		const response = await request(url, {method: 'POST', headers, body, signal, dispatcher});
		const {statusCode: status} = response;
		const text = await response.body.text();
		const isPassing = (status === 408 || status === 429 || status >= 500) && !text.includes('insufficient_quota');
		const seconds = Number(response.headers['retry-after']);
		return {status, text, isPassing, wait: seconds >= 0 ? seconds * 1000 : undefined};
	} catch (error) {
		signal.throwIfAborted();
		const code = errorCode(error);
		const text = code === 'ECONNREFUSED' ? 'nothing is listening there' : describeCause(error);
		return {status: 0, text, isPassing: code === 'ECONNRESET' || code === 'UND_ERR_SOCKET'};
	} finally {
		await dispatcher.destroy();
	}
}

function failureOf({origin}: URL, {status, text}: Outcome, key: string | undefined): AgentError {
	const error = errorSchema.safeParse(parseJson(text)).data?.error ?? text;
	const message = typeof error === 'string' ? error : error.message;
	// Some servers repeat the key that they turned down.
	const cause = shorten(maskSecrets(key ? message.replaceAll(key, redactionMark) : message), 300);
	if (status === 0) return new AgentError(`${origin} cannot be reached: ${cause}`, 'Check that the server is running.');
	return new AgentError(`${origin} replied with status ${status}${cause && `: ${cause}`}`, nextStepFor(status, cause));
}

function nextStepFor(status: number, cause: string): string {
	if (status === 401 || status === 403) return 'Put its key in DREAM_API_KEY.';
	if (status === 429 || status >= 500) return 'Try again later.';
	if (/context/i.test(cause)) return 'Give the server a longer context, or lower batch_tokens in your config.';
	return 'Check the address, which usually ends in /v1, and --model.';
}
