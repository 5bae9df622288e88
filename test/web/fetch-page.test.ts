import net from 'node:net';
import {afterEach, beforeEach, expect, it, vi} from 'vitest';
import {createPageFetcher} from '../../source/web/fetch-page.ts';
import {createFetcher} from '../../source/web/fetcher.ts';
import {redirectTo, serve} from '../support/server.ts';

beforeEach(() => {
	for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, '');
});
afterEach(() => vi.unstubAllEnvs());

const unresolvable = async () => {
	throw Object.assign(new Error('not found'), {code: 'ENOTFOUND'});
};

async function fetchFrom(route, {timeout, ...others} = {}) {
	const {url} = await serve({'/': route, ...others});
	return createPageFetcher({allowsPrivate: true, timeout})(`${url}/`);
}

const sending = (type, body) => (_request, response) => response.writeHead(200, {'content-type': type}).end(body);

function endless(_request, response) {
	const pour = () => response.write('x'.repeat(65_536), error => error || pour());
	pour();
}

it.each([
	['a 404', 404, 'gone', 'is gone (404)'],
	['a 429', 429, 'unreadable', 'answered 429'],
	['a PDF', sending('application/pdf', '%PDF'), 'unreadable', 'is not text'],
	['a body with no end', endless, 'unreadable', 'is over 2 MiB'],
	['a redirect loop', redirectTo('/'), 'unreadable', 'redirects too many times'],
	['a redirect away from HTTP', redirectTo('data:text/plain,hello'), 'unreadable', 'a data: address'],
	['a dropped connection', request => request.socket.destroy(), 'unreadable', 'could not be read'],
])('reports %s', async (_what, route, kind, why) => {
	expect(await fetchFrom(route)).toMatchObject({kind, why: expect.stringContaining(why)});
});

it('gives up on a server that never answers, and on one that drips', async () => {
	const drip = (_request, response) => {
		const timer = setInterval(() => response.write('x'), 20);
		response.on('close', () => clearInterval(timer));
	};
	for (const route of [() => {}, drip])
		expect(await fetchFrom(route, {timeout: 500})).toMatchObject({kind: 'unreadable', why: 'took over 0.5 s'});
});

it('follows a redirect', async () => {
	expect(await fetchFrom(redirectTo('/new'), {'/new': 'Moved here.'})).toMatchObject({text: 'Moved here.'});
});

it('reads HTML as its visible words, in its own charset', async () => {
	const html = `<html><head><title>T</title><meta charset="windows-1252"></head><nav>Menu</nav><script>x = 1</script>
		<h1>Limits</h1><p>The <a href="/a">café</a> allows <del>100</del> <b>300</b> calls to <code>get</code> &amp; more.</p>
		<table><tr><td>Timeout</td><td>30 s</td></tr></table>`;
	const {text} = await fetchFrom(sending('text/html', Buffer.from(html, 'latin1')));
	expect(text.trim().split(/\n+/)).toEqual(['## Limits', 'The café allows 300 calls to `get` & more.', 'Timeout 30 s']);
});

it('refuses a private address, literal or resolved, before any request', async () => {
	const {url, server, requests} = await serve({'/': 'Private.'});
	const fetch = createPageFetcher({allowsPrivate: false, resolve: async () => [{address: '127.0.0.1', family: 4}]});
	for (const address of [url, `http://docs.example.test:${server.address().port}/`])
		expect(await fetch(address)).toMatchObject({kind: 'refused', why: expect.stringContaining('private address')});
	expect(requests).toEqual([]);
});

it('goes through a proxy, which may be private, and refuses a redirect to a private address', async () => {
	const inside = await serve({'/': 'Private.'});
	const site = await serve({'/page': 'Public.', '/away': redirectTo(inside.url)});
	const proxy = await serve({});
	proxy.server.on('connect', (_request, socket) => {
		socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
		socket.pipe(net.connect(site.server.address().port, '127.0.0.1').on('error', () => {})).pipe(socket);
	});
	vi.stubEnv('http_proxy', proxy.url.replace('127.0.0.1', 'localhost'));
	vi.stubEnv('no_proxy', '');

	const fetch = createPageFetcher({allowsPrivate: false, resolve: unresolvable});
	expect(await fetch('http://docs.example.test/page')).toMatchObject({text: 'Public.'});
	expect(await fetch('http://docs.example.test/away')).toMatchObject({kind: 'refused'});
	expect(site.requests).toEqual(['/page', '/away']);
	expect(inside.requests).toEqual([]);
});

it('stops trying when no host can be reached in time', async () => {
	const resolve = vi.fn(() => new Promise(() => {}));
	const fetch = createFetcher(createPageFetcher({allowsPrivate: false, timeout: 500, resolve}));
	const results = await Promise.all(Array.from({length: 50}, (_, n) => fetch(`http://host${n}.example.test/`)));
	expect(new Set(results.map(({kind}) => kind))).toEqual(new Set(['unreachable']));
	expect(resolve.mock.calls.length).toBeLessThan(9);
});

it('fetches each address once, and four at a time', async () => {
	let [open, most] = [0, 0];
	const fetchPage = vi.fn(async url => {
		most = Math.max(most, ++open);
		await new Promise(setImmediate);
		open--;
		return {kind: 'page', url, text: ''};
	});
	const fetch = createFetcher(fetchPage);
	await Promise.all(Array.from({length: 40}, (_, n) => fetch(`http://example.test/${n % 20}`)));
	expect([fetchPage.mock.calls.length, most]).toEqual([20, 4]);
});
