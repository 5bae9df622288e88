import {once} from 'node:events';
import http from 'node:http';
import {text} from 'node:stream/consumers';
import {onTestFinished} from 'vitest';

/**
 * Enough of Anthropic's and OpenAI's streaming APIs for one turn. `reply` gets each request's body and gives an object
 * to answer with, a string for prose, or a status to fail with. `requests` holds the bodies.
 */
export async function startMockApi(reply = () => 'Hello.') {
	const requests = [];
	const server = http.createServer(async (request, response) => {
		const eventsOf = {'/v1/messages': anthropicEvents, '/v1/responses': openAiEvents}[request.url.split('?')[0]];
		if (!eventsOf || request.method !== 'POST') return response.writeHead(404).end();
		const body = JSON.parse(await text(request));
		requests.push(body);
		const answer = reply(body);
		if (typeof answer === 'number') {
			const error = {type: 'invalid_request_error', message: 'The mock says no.'};
			return response
				.writeHead(answer, {'content-type': 'application/json'})
				.end(JSON.stringify({type: 'error', error}));
		}
		response.writeHead(200, {'content-type': 'text/event-stream'});
		return response.end(
			eventsOf(answer, body)
				.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
				.join(''),
		);
	});
	// Codex tries a WebSocket first, and gives up at once only on this status.
	server.on('upgrade', (_request, socket) => socket.end('HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n'));
	await once(server.listen(0, '127.0.0.1'), 'listening');
	onTestFinished(() => void server.close().closeAllConnections());
	return {origin: `http://127.0.0.1:${server.address().port}`, requests};
}

function anthropicEvents(answer, {model}) {
	const isProse = typeof answer === 'string';
	const message = {
		id: 'msg_1',
		type: 'message',
		role: 'assistant',
		model,
		content: [],
		usage: {input_tokens: 1000, output_tokens: 1},
	};
	const block = isProse
		? {type: 'text', text: ''}
		: {type: 'tool_use', id: 'toolu_1', name: 'StructuredOutput', input: {}};
	const delta = isProse
		? {type: 'text_delta', text: answer}
		: {type: 'input_json_delta', partial_json: JSON.stringify(answer)};
	return [
		{type: 'message_start', message},
		{type: 'content_block_start', index: 0, content_block: block},
		{type: 'content_block_delta', index: 0, delta},
		{type: 'content_block_stop', index: 0},
		{type: 'message_delta', delta: {stop_reason: isProse ? 'end_turn' : 'tool_use'}, usage: {output_tokens: 50}},
		{type: 'message_stop'},
	];
}

function openAiEvents(answer, {input}) {
	const content = [{type: 'output_text', text: typeof answer === 'string' ? answer : JSON.stringify(answer)}];
	const item = input.some(({type}) => type === 'compaction_trigger')
		? {type: 'compaction', encrypted_content: 'opaque'}
		: {type: 'message', id: 'msg_1', role: 'assistant', content};
	return [
		{type: 'response.created', response: {id: 'resp_1'}},
		{type: 'response.output_item.done', item},
		{
			type: 'response.completed',
			response: {id: 'resp_1', usage: {input_tokens: 1000, output_tokens: 50, total_tokens: 1050}},
		},
	];
}
