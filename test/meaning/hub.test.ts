import {createHash} from 'node:crypto';
import fs from 'node:fs';
import {afterEach, expect, onTestFinished, test, vi} from 'vitest';
import {download} from '../../source/meaning/download.ts';
import {hubSettings} from '../../source/meaning/hub.ts';
import {scratchFolder} from '../support/folders.ts';
import {serve} from '../support/server.ts';

const file = {name: 'onnx/small', size: 7, sha256: createHash('sha256').update('weights').digest('hex')};

afterEach(() => vi.unstubAllEnvs());

function stubAll(variables) {
	for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

/** A hub that fails with these statuses first, and then gives the file. Gives the token of each request. */
async function serveHub(...statuses) {
	const tokens = [];
	const {url} = await serve((request, response) => {
		const status = statuses[tokens.push(request.headers.authorization) - 1];
		response.writeHead(status ?? 200, {'retry-after': '0.01'}).end(status ? 'Slow down. '.repeat(20_000) : 'weights');
	});
	vi.stubEnv('HF_ENDPOINT', url);
	return tokens;
}

test.each([
	[{}, '.cache/huggingface/hub'],
	[{HF_HOME: '~/hf'}, 'hf/hub'],
	[{HF_HOME: '~/hf', HUGGINGFACE_HUB_CACHE: '~/older'}, 'older'],
	[{HUGGINGFACE_HUB_CACHE: '~/older', HF_HUB_CACHE: '~/newer'}, 'newer'],
])('with %j the cache is ~/%s', (variables, folder) => {
	stubAll(variables);
	expect(hubSettings().cache).toBe(`${process.env.HOME}/${folder}`);
});

test.each([
	['0', 'Bearer made-up'],
	['1', undefined],
])('with HF_HUB_DISABLE_IMPLICIT_TOKEN=%s the hub is sent %s', async (value, sent) => {
	const tokens = await serveHub();
	stubAll({HF_TOKEN: 'made-up', HF_HUB_DISABLE_IMPLICIT_TOKEN: value});
	await download([file], scratchFolder());
	expect(tokens).toEqual([sent]);
});

test('a rate limit is waited out', async () => {
	const folder = scratchFolder();
	await serveHub(429, 503);
	await download([file], folder);
	expect(fs.readFileSync(`${folder}/onnx/small`, 'utf8')).toBe('weights');
});

test('a rate limit that lasts is reported', async () => {
	const requests = await serveHub(...Array(9).fill(429));
	await expect(download([file], scratchFolder())).rejects.toThrow('answered 429 for onnx/small');
	expect(requests).toHaveLength(4);
});

test('the umask decides who can read the cache', async () => {
	const umask = process.umask(0o002);
	onTestFinished(() => void process.umask(umask));
	const folder = scratchFolder();
	await serveHub();
	await download([file], folder);
	expect(['onnx', 'onnx/small'].map(name => fs.statSync(`${folder}/${name}`).mode & 0o777)).toEqual([0o775, 0o664]);
});
