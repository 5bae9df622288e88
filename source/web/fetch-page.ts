import dns from 'node:dns/promises';
import {describeCause, errorCode} from '../support/errors.ts';
import type {Failure, Fetched} from './fetched.ts';
import {Guard, PrivateAddressError, type Resolver} from './guard.ts';
import {createDispatcher, discard, get, type Reply} from './http.ts';
import {isText, pageText} from './page-text.ts';

type FetchOptions = {
	readonly allowsPrivate: boolean;
	/** For a whole fetch, redirects included, in milliseconds. */
	readonly timeout?: number;
	readonly resolve?: Resolver;
};

/** A `Fetcher` that can be called off. */
export type PageFetcher = (url: string, signal?: AbortSignal) => Promise<Fetched>;

const maxBytes = 2 * 1024 * 1024;

/** A network that drops packets is given up on sooner than a server that is slow. */
const connectShareOfTimeout = 0.4;

const noConnection = /^(ENOTFOUND|EAI_\w+|E(NET|HOST)(UNREACH|DOWN)|ECONNREFUSED|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/;

const resolveBySystem: Resolver = host => dns.lookup(host, {all: true});

export function createPageFetcher({
	allowsPrivate,
	timeout = 10_000,
	resolve = resolveBySystem,
}: FetchOptions): PageFetcher {
	const connectTimeout = timeout * connectShareOfTimeout;
	const guard = allowsPrivate ? undefined : new Guard(host => withTimeout(connectTimeout, resolve(host)));
	const headers = {accept: 'text/markdown, text/plain, text/html;q=0.9', 'accept-encoding': 'identity'};

	return async (url, signal) => {
		// Each fetch has its own connections, so that ending them ends it at whatever step it has reached.
		const dispatcher = createDispatcher({timeout, connectTimeout, lookup: guard?.lookup});
		const end = (): Promise<void> => dispatcher.destroy();
		const deadline = AbortSignal.timeout(timeout);
		for (const cause of [deadline, signal]) cause?.addEventListener('abort', end);
		try {
			return await read(url, await get(new URL(url), {dispatcher, headersFor: () => headers, check: guard?.check}));
		} catch (error) {
			if (signal?.aborted) return {kind: 'unreachable', url, why: 'could not be reached'};
			return deadline.aborted ? {kind: 'unreadable', url, why: `took over ${timeout / 1000} s`} : failureOf(url, error);
		} finally {
			for (const cause of [deadline, signal]) cause?.removeEventListener('abort', end);
			await end();
		}
	};
}

async function read(url: string, reply: Reply): Promise<Fetched> {
	const {statusCode, headers, body} = reply;
	const contentType = String(headers['content-type'] ?? '');
	if (statusCode !== 200 || !isText(contentType)) {
		discard(reply);
		if (statusCode === 404 || statusCode === 410) return {kind: 'gone', url, why: `is gone (${statusCode})`};
		return {kind: 'unreadable', url, why: statusCode === 200 ? 'is not text' : `answered ${statusCode}`};
	}
	const chunks: Buffer[] = [];
	let size = 0;
	for await (const chunk of body) {
		size += chunk.length;
		if (size > maxBytes) return {kind: 'unreadable', url, why: 'is over 2 MiB'};
		chunks.push(chunk);
	}
	return {kind: 'page', url, text: pageText(Buffer.concat(chunks), contentType)};
}

function failureOf(url: string, error: unknown): Failure {
	if (error instanceof PrivateAddressError) {
		const why = `leads to a private address (${error.message}), which only --allow-private-sources permits`;
		return {kind: 'refused', url, why};
	}
	const code = errorCode(error) ?? '';
	if (noConnection.test(code))
		return {kind: 'unreachable', url, why: `could not be reached (${code})`, timedOut: /TIME|AGAIN/.test(code)};
	return {kind: 'unreadable', url, why: `could not be read: ${describeCause(error)}`};
}

/** A look-up cannot be cancelled, only left behind. */
function withTimeout<Value>(milliseconds: number, work: Promise<Value>): Promise<Value> {
	return new Promise((resolve, reject) => {
		const timer = setTimeout(reject, milliseconds, Object.assign(new Error('timed out'), {code: 'ETIMEDOUT'}));
		work.then(resolve, reject).finally(() => clearTimeout(timer));
	});
}
