import {setTimeout as sleep} from 'node:timers/promises';
import {Agent, type Dispatcher, EnvHttpProxyAgent, request} from 'undici';
import {describeCause, errorCode} from '../../support/errors.ts';
import {type Failure, failureIn} from './api-failure.ts';
import {isLoopback} from './loopback.ts';

/** The body of a good reply, or the failure. */
type Result = string | Failure;

type Attempt = {readonly result: Result; readonly mayRetry?: boolean; readonly waitMs?: number};

const maxAttempts = 3;
const firstWaitMs = 500;
const maxWaitMs = 60_000;
const maxBytes = 16 * 1024 * 1024;

/** Posts JSON. It tries again after a failure that may pass, and follows no redirect. */
export async function post(url: URL, body: unknown, key: string | undefined, signal: AbortSignal): Promise<Result> {
	for (let attempt = 1; ; attempt++) {
		const {result, mayRetry, waitMs} = await send(url, JSON.stringify(body), key, signal);
		if (!mayRetry || attempt === maxAttempts) return result;
		await sleep(Math.min(waitMs ?? firstWaitMs * 4 ** (attempt - 1), maxWaitMs), undefined, {signal});
	}
}

async function send(url: URL, body: string, key: string | undefined, signal: AbortSignal): Promise<Attempt> {
	// A slow model is silent for minutes, so `--timeout` is the only clock.
	const limits = {headersTimeout: 0, bodyTimeout: 0, maxResponseSize: maxBytes};
	const dispatcher = isLoopback(url) ? new Agent(limits) : new EnvHttpProxyAgent(limits);
	const headers = {'content-type': 'application/json', ...(key && {authorization: `Bearer ${key}`})};
	try {
		const response = await request(url, {method: 'POST', headers, body, signal, dispatcher});
		const text = await response.body.text();
		const failure = failureIn(response.statusCode, text);
		if (!failure) return {result: text};
		const waitMs = waitAskedIn(response.headers);
		return {result: failure, mayRetry: isTemporary(failure, waitMs) && !text.includes('insufficient_quota'), waitMs};
	} catch (error) {
		signal.throwIfAborted();
		const code = errorCode(error);
		const message = code === 'ECONNREFUSED' ? 'nothing is listening there' : describeCause(error);
		return {result: {status: 0, message}, mayRetry: code === 'ECONNRESET' || code === 'UND_ERR_SOCKET'};
	} finally {
		await dispatcher.destroy();
	}
}

function isTemporary({status}: Failure, waitMs: number | undefined): boolean {
	// OpenRouter names a wait when the credit is only held by calls still running.
	if (status === 402) return waitMs !== undefined;
	return status === 200 || status === 408 || status === 429 || status >= 500;
}

/** `Retry-After` holds seconds or a date. */
function waitAskedIn(headers: Dispatcher.ResponseData['headers']): number | undefined {
	const retryAfter = String(headers['retry-after']);
	const waits = [Number(headers['retry-after-ms']), Number(retryAfter) * 1000, Date.parse(retryAfter) - Date.now()];
	return waits.find(wait => wait >= 0);
}
