import {once} from 'node:events';
import http from 'node:http';
import {onTestFinished} from 'vitest';

/**
 * A loopback server for one test. A route is a text, a status, or a handler; any other path is a 404.
 * `requests` lists the paths that were asked for.
 */
export async function serve(routes) {
	const requests = [];
	const server = http.createServer((request, response) => {
		requests.push(request.url);
		const route = typeof routes === 'function' ? routes : (routes[request.url] ?? 404);
		if (typeof route === 'function') route(request, response);
		else if (typeof route === 'number') response.writeHead(route).end();
		else response.writeHead(200, {'content-type': /^\s*</.test(route) ? 'text/html' : 'text/plain'}).end(route);
	});
	await once(server.listen(0, '127.0.0.1'), 'listening');
	onTestFinished(() => {
		server.closeAllConnections();
		server.close();
	});
	return {server, requests, url: `http://127.0.0.1:${server.address().port}`};
}

export const redirectTo = location => (_request, response) => response.writeHead(302, {location}).end();
