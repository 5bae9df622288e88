import type {LookupFunction} from 'node:net';
import {type Dispatcher, EnvHttpProxyAgent, request} from 'undici';

export type Reply = Dispatcher.ResponseData & {/** Where the redirects ended. */ readonly url: URL};

type GetOptions = {
	readonly dispatcher: Dispatcher;
	/** The headers for one hop, so that a token need not follow a redirect to another host. */
	readonly headersFor?: (url: URL) => Record<string, string>;
	/** Runs before each hop, and throws to refuse it. */
	readonly check?: (url: URL) => Promise<void>;
};

type Connection = {
	/** The longest silence, in milliseconds, while reading. */
	readonly timeout: number;
	readonly connectTimeout?: number;
	readonly lookup?: LookupFunction;
};

const maxRedirects = 5;

/** Connects directly or through `HTTP_PROXY` and `HTTPS_PROXY`, heeding `NO_PROXY`. Node 20's own `fetch` does not. */
export function createDispatcher({timeout, connectTimeout = 10_000, lookup}: Connection): Dispatcher {
	return new EnvHttpProxyAgent({
		connect: {timeout: connectTimeout, ...(lookup && {lookup})},
		proxyTls: {timeout: connectTimeout},
		headersTimeout: timeout,
		bodyTimeout: timeout,
	});
}

/** Follows redirects itself, so that each hop can be checked. The caller reads or discards the body. */
export async function get(start: URL, {dispatcher, headersFor, check}: GetOptions): Promise<Reply> {
	let url = start;
	for (let redirects = 0; redirects <= maxRedirects; redirects++) {
		if (!/^https?:$/.test(url.protocol)) throw new Error(`it leads to a ${url.protocol} address`);
		await check?.(url);
		const reply = await request(url, {dispatcher, headers: {'user-agent': 'dream-kb', ...headersFor?.(url)}});
		const {location} = reply.headers;
		if (![301, 302, 303, 307, 308].includes(reply.statusCode) || typeof location !== 'string') return {...reply, url};
		discard(reply);
		url = new URL(location, url);
	}
	throw new Error('it redirects too many times');
}

/** Drops a body unread. undici reports that as an error, which is ignored. */
export function discard({body}: Dispatcher.ResponseData): void {
	body.on('error', () => {}).destroy();
}
