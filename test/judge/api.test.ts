import fs from 'node:fs';
import {text} from 'node:stream/consumers';
import {setTimeout as sleep} from 'node:timers/promises';
import {afterEach, describe, expect, onTestFinished, test, vi} from 'vitest';
import {AgentError} from '../../source/judge/agent-error.ts';
import {apiAgent} from '../../source/judge/agents/api.ts';
import {bodyFor, firstDialect} from '../../source/judge/agents/api-request.ts';
import {userConfigPath} from '../../source/kb/user-config.ts';
import {writeFolder} from '../support/folders.ts';
import {answersToPrompt} from '../support/judges/answers.mjs';
import {billing} from '../support/judges/scripted-judge.ts';
import {dream} from '../support/run-dream.ts';
import {serve} from '../support/server.ts';

vi.mock('node:timers/promises', () => ({setTimeout: vi.fn()}));

afterEach(() => {
	vi.unstubAllEnvs();
	vi.clearAllMocks();
	vi.useRealTimers();
});

const schemaWith = bounds => ({type: 'object', properties: {maximum: {anyOf: [{type: 'array', ...bounds}]}}});
const request = {kind: 'pair', system: 'Rules.', prompt: 'Task.', schema: schemaWith({maxItems: 3})};
const {signal} = new AbortController();

const completion = (message, finish_reason = 'stop') => ({
	body: {choices: [{message, finish_reason}], usage: {prompt_tokens: 7, completion_tokens: 3}},
});
const good = completion({content: '{"answers":[]}', refusal: null});
const failure = (status, error) => ({status, body: {error}});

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
	const agentWith = (settings, path = '/v1') => apiAgent(new URL(url + path), {model: 'small', ...settings});
	const call = path => agentWith({}, path).call(request, signal);
	return {url, server, received, agentWith, call};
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

describe('the format', () => {
	const formatsSent = api => api.received.map(({body}) => body.response_format?.type);

	test('of a hosted API has no bounds, though the prompt shows them, and no setting for small models', () => {
		const {messages, response_format, ...rest} = bodyFor(request, firstDialect(false, {}), 'large');
		expect(response_format.json_schema.schema).toEqual(schemaWith({}));
		expect(messages[0].content).toContain('"maxItems":3');
		expect(rest).toEqual({model: 'large'});
	});

	test('loses its bounds when a local gateway refuses them', async () => {
		const api = await serveApi(failure(400, {message: "For 'array' type, property 'maxItems' is not supported"}), good);
		await api.call();
		expect(api.received.map(({body}) => body.response_format.json_schema.schema)).toEqual([
			request.schema,
			schemaWith({}),
		]);
	});

	test.each([400, 422])('loosens after status %i, and stays so for that kind of question', async status => {
		const refusal = failure(status, {message: 'This response_format type is unavailable now'});
		const api = await serveApi(({response_format}) => (response_format ? refusal : good));
		const agent = api.agentWith({});
		for (const kind of ['pair', 'pair', 'note']) await agent.call({...request, kind}, signal);
		const all = ['json_schema', 'json_schema', 'json_object', undefined];
		expect(formatsSent(api)).toEqual([...all, undefined, ...all]);
	});
});

describe('parameters', () => {
	const parametersOf = ({body: {model: _model, messages: _messages, response_format: _format, ...rest}}) => rest;

	function reasoningModel(body) {
		if ('max_tokens' in body)
			return failure(400, {
				message:
					"Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
			});
		if ('temperature' in body)
			return failure(400, {message: "Unsupported value: 'temperature' does not support 0 with this model."});
		return good;
	}

	test.each([
		[{}, {}],
		[
			{maxTokens: 9000, reasoningEffort: 'low'},
			{max_completion_tokens: 9000, reasoning_effort: 'low'},
		],
	])('that a gateway refuses are dropped, and the schema stays: %j', async (settings, accepted) => {
		const api = await serveApi(reasoningModel);
		await api.agentWith(settings).call(request, signal);
		expect(parametersOf(api.received.at(-1))).toEqual(accepted);
		expect(api.received.at(-1).body.response_format.json_schema.schema).toEqual(request.schema);
	});

	test('lose the effort for a model that cannot think', async () => {
		const api = await serveApi(failure(400, {message: '"small" does not support thinking'}), good);
		await api.agentWith({reasoningEffort: 'low'}).call(request, signal);
		expect(parametersOf(api.received[1])).toEqual({temperature: 0, max_tokens: 4096});
	});

	test.each([
		['max_tokens: 9000\nreasoning_effort: none\n', {max_tokens: 9000, reasoning_effort: 'none'}],
		['batch_tokens: 20000\n', {max_tokens: 20_000}],
	])('follow the config %j', async (config, sent) => {
		writeFolder({[userConfigPath()]: config}, '/');
		onTestFinished(() => fs.rmSync(userConfigPath()));
		const api = await serveApi(good);
		await dream(['--auto', '--agent', api.url, writeFolder(billing.files)]);
		expect(parametersOf(api.received[0])).toEqual({temperature: 0, ...sent});
	});
});

describe('the answer', () => {
	const answer = {answers: [{id: 'q1', answer: {quote: 'Strip "</think>", \\ and } first.'}}]};
	const json = JSON.stringify(answer);
	const cut = json.slice(0, -2);

	test.each([
		['by itself', {content: json}],
		['after thoughts, in a fence', {content: `<think>Hm.</think>\n\`\`\`json\n${json}\n\`\`\``}],
		['after a lone </think>', {content: `It opens with {"answers": [</think>${json}`}],
		['amid prose', {content: `Not {"answers": []} or {this, but:\n${json}\nAs {"id": …} asks.`}],
		[
			'in parts',
			{
				content: [
					{type: 'thinking', thinking: []},
					{type: 'text', text: cut},
					{type: 'text', text: ']}'},
				],
			},
		],
		['in reasoning_content', {content: '', reasoning_content: json}],
		['in reasoning', {content: '\n', reasoning: json}],
		['beside a draft', {content: json, reasoning_content: '{"answers":[]}'}],
	])('is found %s', async (_case, message) => {
		const api = await serveApi(completion(message));
		expect((await api.call()).json).toEqual(answer);
	});

	test('may quote the end of thoughts', async () => {
		const quoting = {quote: 'Cut at </think>```json'};
		const api = await serveApi(completion({content: JSON.stringify(quoting)}));
		expect((await api.call()).json).toEqual(quoting);
	});

	test.each([
		[{prompt_tokens: 7}, {inputTokens: 7}],
		[{prompt_tokens: 7, completion_tokens: null, cost: {total: 1}}, {inputTokens: 7}],
		['none', {}],
	])('is kept with the usage %j', async (sent, usage) => {
		const api = await serveApi({body: {choices: [{message: {content: json}}], usage: sent}});
		expect(await api.call()).toEqual({json: answer, text: json, usage});
	});

	test.each([
		['length', {content: cut}],
		['length', {content: '', reasoning_content: cut}],
		['stop', {content: cut}],
	])('is handed on as text when it is cut short: %s, %j', async (reason, message) => {
		const api = await serveApi(completion(message, reason));
		expect(await api.call()).toEqual({
			text: cut,
			isCutShort: true,
			hint: expect.stringContaining('max_tokens'),
			usage: {inputTokens: 7, outputTokens: 3},
		});
	});
});

test.each([
	[{}, 500],
	[{'retry-after': '8'}, 8000],
	[{'retry-after': 'Thu, 01 Jan 2026 00:00:08 GMT'}, 8000],
	[{'retry-after': '8', 'retry-after-ms': '7500'}, 7500],
	[{'retry-after': 'soon'}, 500],
	[{'retry-after': '3600'}, 60_000],
])('after a rate limit with %j, the wait is %i ms', async (headers, wait) => {
	vi.setSystemTime('2026-01-01T00:00:00Z');
	const api = await serveApi({status: 429, headers}, good);
	await api.call();
	expect(sleep).toHaveBeenCalledExactlyOnceWith(wait, undefined, {signal});
});

test.each([
	['a rate limit', failure(429, {message: 'Slow down.'})],
	['a model that is loading', failure(503, {code: 503, message: 'Loading model', type: 'unavailable_error'})],
	["a provider's failure under status 200", failure(200, {code: 502, message: 'Provider returned error'})],
	['credit that other calls hold', {...failure(402, {message: 'In flight.'}), headers: {'retry-after': '1'}}],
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
	[completion({content: '', reasoning: 'Let me see'}, 'length'), 1, 'ran out of room', 'reasoning_effort'],
	[completion({content: ''}, 'content_filter'), 1, 'content filter', '--model'],
	[completion({content: ''}, 'error'), 3, 'an error: the model failed', 'Try again later'],
	[{body: {choices: [{finish_reason: 'error', error: {code: 502, message: 'Gone.'}}]}}, 3, '502: Gone.', 'later'],
	[
		failure(200, {code: 429, message: 'Provider error', metadata: {raw: '{"error":{"message":"Busy."}}'}}),
		3,
		'status 429: Provider error: Busy.',
		'later',
	],
	[failure(402, {code: 402, message: 'Insufficient credits'}), 1, 'Insufficient credits', 'Add credit'],
	[{status: 400, body: [{error: {code: 400, message: 'No such model.'}}]}, 4, 'status 400: No such model.', '--model'],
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
