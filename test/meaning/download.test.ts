import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import {expect, it} from 'vitest';
import {hubFolder, model} from '../../source/meaning/model.ts';
import {dreamNote, readFolder, scratchFolder, writeFolder} from '../support/folders.ts';
import {realModel} from '../support/real-model.ts';
import {dream} from '../support/run-dream.ts';
import {redirectTo, serve} from '../support/server.ts';

const kb = writeFolder({'DREAM.md': '', ...dreamNote('user-short-answers', 'Prefers short answers.')});

/** Runs a search that only meaning can answer, as a new user with an empty cache. */
async function search(flags, env) {
	const home = writeFolder(env.config ? {'dream/config.yaml': env.config} : {});
	const result = await dream(['search', 'keep replies brief', kb, ...flags], {
		env: {XDG_CONFIG_HOME: home, HF_HUB_CACHE: path.join(home, 'hub'), ...env},
	});
	const kept = Object.keys(readFolder(home, 'latin1')).filter(name => name.startsWith('hub/'));
	return {...result, kept};
}

async function serveModel(context) {
	await realModel(context);
	const folder = hubFolder();
	const tokens = [];
	const store = await serve((request, response) => {
		tokens.push(request.headers.authorization);
		response.end(fs.readFileSync(path.join(folder, request.url.split(model.revision)[1])));
	});
	return {...store, tokens};
}

it('downloads the pinned revision from HF_ENDPOINT, and sends HF_TOKEN nowhere else', async context => {
	const store = await serveModel(context);
	const hub = await serve((request, response) =>
		request.headers.authorization === 'Bearer made-up'
			? redirectTo(store.url + request.url)(request, response)
			: response.writeHead(401).end(),
	);
	const {stdout, kept} = await search(['--semantic'], {HF_ENDPOINT: hub.url, HF_TOKEN: 'made-up'});
	expect(stdout).toContain('user-short-answers.md');
	expect(kept).toHaveLength(3);
	expect(store.tokens).toEqual([undefined, undefined, undefined]);
});

it('downloads through a proxy', async context => {
	const hub = await serveModel(context);
	const proxy = await serve({});
	const tunnels = [];
	proxy.server.on('connect', (request, socket) => {
		tunnels.push(request.url);
		socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
		socket.pipe(net.connect(hub.server.address().port, '127.0.0.1').on('error', () => {})).pipe(socket);
	});
	const {stdout} = await search(['--semantic'], {HF_ENDPOINT: hub.url, http_proxy: proxy.url, no_proxy: ''});
	expect(stdout).toContain('user-short-answers.md');
	expect(tunnels).toContain(new URL(hub.url).host);
});

it.each([
	['other bytes', (_request, response) => response.end('{}'), 'has the wrong checksum'],
	['a refusal', (_request, response) => response.writeHead(403).end(), 'answered 403'],
	['silence', () => {}, 'Timeout'],
])('keeps nothing and goes on by words when the hub gives %s', async (_what, handler, cause) => {
	const hub = await serve(handler);
	const result = await search(['--semantic'], {HF_ENDPOINT: hub.url, HF_HUB_DOWNLOAD_TIMEOUT: '1'});
	expect(result).toMatchObject({exitCode: 0, kept: [], stderr: expect.stringContaining(cause)});
});

it.each([
	['unasked', [], {}],
	['with --offline', ['--semantic', '--offline'], {}],
	['with HF_HUB_OFFLINE', ['--semantic'], {HF_HUB_OFFLINE: '1'}],
	['with TRANSFORMERS_OFFLINE', ['--semantic'], {TRANSFORMERS_OFFLINE: 'yes'}],
])('downloads nothing %s', async (_when, flags, env) => {
	const hub = await serve({});
	expect((await search(flags, {HF_ENDPOINT: hub.url, ...env})).stderr).toContain('has not been downloaded');
	expect(hub.requests).toEqual([]);
});

it('reads the model from a folder in the config', async context => {
	await realModel(context);
	const {stdout} = await search(['--offline'], {config: `semantic_model: ${JSON.stringify(hubFolder())}`});
	expect(stdout).toContain('user-short-answers.md');
});

it('names the file that such a folder lacks', async () => {
	const {exitCode, stderr} = await search([], {config: `semantic_model: ${scratchFolder()}`});
	expect(exitCode).toBe(2);
	expect(stderr).toMatch(/config\.yaml: semantic_model: .*tokenizer\.json is missing/);
});
