import {text} from 'node:stream/consumers';
import {afterEach, expect, test, vi} from 'vitest';
import {AgentError} from '../../source/judge/agent-error.ts';
import {apiAgent} from '../../source/judge/agents/api.ts';
import {writeFolder} from '../support/folders.ts';
import {answersToPrompt} from '../support/judges/answers.mjs';
import {billing} from '../support/judges/scripted-judge.ts';
import {dream} from '../support/run-dream.ts';
import {serve} from '../support/server.ts';

afterEach(() => vi.unstubAllEnvs());

const request = {system: 'Rules.', prompt: 'Task.', schema: {type: 'object'}};

const completion = (message, finish_reason = 'stop') => ({
	body: {choices: [{message, finish_reason}], usage: {prompt_tokens: 7, completion_tokens: 3}},
});
const good = completion({content: '{"answers":[]}', refusal: null});
const failure = (status, error) => ({status, headers: {'retry-after': '0'}, body: {error}});

/** A server that gives these replies in turn, and the last one from then on. */
async function serveApi(...replies) {
	const received = [];
	const {url, server} = await serve(async (incoming, response) => {
		const body = JSON.parse(await text(incoming));
		const reply = replies[Math.min(received.length, replies.length - 1)];
		received.push({path: incoming.url, key: incoming.headers.authorization, body});
		const {status = 200, headers, body: sent} = typeof reply === 'function' ? reply(body) : reply;
		if (status === 'reset') incoming.socket.destroy();
		else if (status !== 'silent') response.writeHead(status, headers).end(JSON.stringify(sent));
	});
	const call = (path = '/v1') => apiAgent(new URL(url + path), 'small').call(request, new AbortController().signal);
	return {url, server, received, call};
}

test('a run completes, with the schema nested as servers expect and no tool', async () => {
	const api = await serveApi(({messages, response_format}) =>
		completion({
			content: JSON.stringify(
				answersToPrompt(messages[1].content, response_format.json_schema.schema, [billing.conflict]),
			),
		}),
	);
	const {stdout, stderr} = await dream([
		'--auto',
		'--agent',
		`${api.url}/v1`,
		'--model',
		'small',
		writeFolder(billing.files),
	]);
	expect(stdout).toContain('conflicts_skipped=1');
	expect(stderr).toContain('2 calls, 14 tokens in, 6 out, cost not reported.');
	expect(api.received[0].body).toMatchObject({
		model: 'small',
		response_format: {type: 'json_schema', json_schema: {strict: true}},
	});
	expect(api.received[0].body).not.toHaveProperty('tools');
});

test('a silent server times out', async () => {
	const api = await serveApi({status: 'silent'});
	const {stderr, exitCode} = await dream([
		'--auto',
		'--agent',
		api.url,
		'--timeout',
		'0.01',
		writeFolder(billing.files),
	]);
	expect(stderr).toContain('timed out after 0.01 minutes');
	expect(exitCode).toBe(1);
});

test.each(['', '/', '/v1/', '/v1/chat/completions'])('the address may end in "%s"', async path => {
	const api = await serveApi(good);
	await api.call(path);
	expect(api.received[0].path).toBe('/v1/chat/completions');
});

test("DREAM_API_KEY is sent, and OpenAI's key is not", async () => {
	const api = await serveApi(good);
	vi.stubEnv('OPENAI_API_KEY', 'made-up-for-openai');
	await api.call();
	vi.stubEnv('DREAM_API_KEY', 'made-up-for-dream');
	await api.call();
	expect(api.received.map(({key}) => key)).toEqual([undefined, 'Bearer made-up-for-dream']);
});

test('thoughts and a code fence round the JSON are passed over', async () => {
	const api = await serveApi(completion({content: '<think>Hm.</think>\n```json\n{"answers":[]}\n```'}));
	expect((await api.call()).json).toEqual({answers: []});
});

test.each([
	['a rate limit', failure(429, {message: 'Slow down.'})],
	['a model that is loading', failure(503, {code: 503, message: 'Loading model', type: 'unavailable_error'})],
	['a dropped connection', {status: 'reset'}],
])('%s is tried again', async (_case, reply) => {
	const api = await serveApi(reply, good);
	expect(await api.call()).toMatchObject({json: {answers: []}, usage: {inputTokens: 7, outputTokens: 3}});
	expect(api.received).toHaveLength(2);
});

test.each([
	[failure(500, {message: 'Broken.'}), 3, 'status 500: Broken.', 'Try again later.'],
	[failure(429, {message: 'No credit.', code: 'insufficient_quota'}), 1, 'No credit.', 'Try again later.'],
	[failure(401, {message: 'Incorrect API key: made-up-key'}), 1, 'Incorrect API key: [REDACTED]', 'DREAM_API_KEY'],
	[failure(404, "model 'small' not found"), 1, "model 'small' not found", '--model'],
	[failure(400, {message: 'the request exceeds the available context size'}), 1, 'status 400', 'batch_tokens'],
	[{status: 307, headers: {location: '/elsewhere'}}, 1, 'status 307', 'Check the address'],
	[{body: {hello: 'there'}}, 1, 'did not reply with a chat completion', '/v1'],
	[completion({content: null, refusal: 'I cannot.'}), 1, 'refused: I cannot.', '--model'],
	[completion({content: '{"answ'}, 'length'), 1, 'ran out of room', 'batch_tokens'],
])('%j fails after %i requests', async (reply, count, message, hint) => {
	vi.stubEnv('DREAM_API_KEY', 'made-up-key');
	const api = await serveApi(reply);
	const error = await api.call().catch(thrown => thrown);
	expect(error).toBeInstanceOf(AgentError);
	expect(error).toMatchObject({message: expect.stringContaining(message), hint: expect.stringContaining(hint)});
	expect(api.received).toHaveLength(count);
});

test('a server that has stopped is named', async () => {
	const api = await serveApi(good);
	api.server.close();
	await expect(api.call()).rejects.toThrow(`${api.url} cannot be reached: nothing is listening there`);
});
