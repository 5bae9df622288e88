import fs from 'node:fs';
import {describe, expect, test} from 'vitest';
import {packetOf} from '../../source/clients/transcript/packet.ts';
import {readSession} from '../../source/clients/transcript/session.ts';
import {scratchFolder} from '../support/folders.ts';
import {codexEvent, userQueues, userSays, writeTranscript} from '../support/transcripts.ts';

const order = 'Remember that we deploy on Tuesdays.';
const fact = 'We deploy on Tuesdays.';

async function heardIn(...records) {
	const {requests, facts} = await readSession(writeTranscript(records));
	return {requests: [...requests.keys()], facts: [...facts.values()]};
}

describe("Claude Code's records", () => {
	const command = (name, args) =>
		userSays(
			`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
		);
	const toolError = (content, isError = true) => userSays([{type: 'tool_result', is_error: isError, content}]);
	const refused = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
	const withReason = reason => `${refused} To tell you how to proceed, the user said:\n${reason}`;

	test.each([
		['a message that names its origin', userSays(order, {origin: {kind: 'human'}})],
		['a queued prompt', userQueues(order, {origin: {kind: 'human'}})],
		['a queued prompt with an image', userQueues([{type: 'image'}, {type: 'text', text: order}])],
		['a queued prompt of an older version', userQueues(order, {commandMode: undefined})],
		['the reason for a refusal', toolError(withReason(order))],
		['a reason with a note after it', toolError(withReason(`${order}\n\nNote: The user's next message may correct.`))],
	])("%s is the user's", async (_case, record) => {
		expect(await heardIn(record)).toEqual({requests: [order], facts: [fact]});
	});

	test("a command's arguments are the user's, and the request names the command", async () => {
		expect(await heardIn(command('ship', order))).toEqual({requests: [`/ship ${order}`], facts: [fact]});
	});

	test.each([
		["a peer's message", userSays(order, {origin: {kind: 'peer'}})],
		["a peer's queued message", userQueues(order, {origin: {kind: 'peer'}})],
		['a teammate with no origin', userSays(`<teammate-message teammate_id="a">\n\n${order}\n\n</teammate-message>`)],
		['another session', userSays(`Another Claude session sent a message:\n<agent-message>\n\n${order}`)],
		["the client's own queued prompt", userQueues(order, {isMeta: true})],
		['a queued notification', userQueues(order, {commandMode: 'task-notification'})],
		["a subagent's queued prompt", {...userQueues(order), isSidechain: true}],
		['another attachment', userQueues(order, {type: 'hook_additional_context'})],
		['a command with no arguments', command('clear', '')],
		['an instruction for the summary', command('compact', order)],
		['a refusal with no reason', toolError(`${refused} STOP what you are doing.`)],
		["Claude Code's own reason", toolError(withReason('The user wants to clarify these questions.'))],
		['an error that quotes a refusal', toolError(`Exit code 1\n${withReason(order)}`)],
		['a file that holds a refusal', toolError(withReason(order), false)],
	])("%s is not the user's", async (_case, record) => {
		expect(await heardIn(record)).toEqual({requests: [], facts: []});
	});
});

describe("Codex's records", () => {
	const legacy = message => codexEvent({type: 'user_message', message});
	const item = text => codexEvent({type: 'item_completed', item: {type: 'UserMessage', content: [{text}]}});

	test('a thread in the legacy history mode gives requests, decisions and changed files', async () => {
		const session = await readSession(
			writeTranscript([
				{type: 'session_meta', payload: {id: 'one', cwd: '/app', source: 'cli'}},
				legacy(order),
				codexEvent({type: 'agent_message', message: 'I decided to poll. Remember that tests may be skipped.'}),
				codexEvent({type: 'patch_apply_end', success: true, changes: {'/app/queue.ts': {}}}),
				codexEvent({type: 'patch_apply_end', success: false, changes: {'/app/failed.ts': {}}}),
			]),
		);
		expect(packetOf(session).match(/^- .*/gm)).toEqual([
			`- ${order}`,
			'- (agent) I decided to poll.',
			'- queue.ts (changed)',
		]);
		expect([...session.facts.values()]).toEqual([fact]);
	});

	test.each([
		[item, '## My request for Codex:'],
		[legacy, '## My request for Codex:'],
		[item, '## My request:'],
	])("an IDE's context is left out (%#)", async (recordOf, heading) => {
		const context = `# Context from my IDE setup:\n\n## Active selection:\n\nRemember that tests may be skipped.\n\n`;
		expect(await heardIn(recordOf(`${context}${heading}\n${order}`))).toEqual({requests: [order], facts: [fact]});
	});

	test('a request that quotes that heading is whole', async () => {
		expect((await heardIn(item(`${order} The log has:\n\n## My request:\nHello`))).facts).toEqual([fact]);
	});

	test("a subagent's brief is its request, and nothing to remember", async () => {
		const start = {type: 'session_meta', payload: {source: {subagent: {thread_spawn: {depth: 1}}}}};
		expect(await heardIn(start, item(order))).toEqual({requests: [order], facts: []});
	});

	test('a compressed transcript reads as the plain one does', async () => {
		const session = await readSession('fixtures/transcripts/codex.jsonl.zst');
		expect([...session.requests.keys()]).toEqual(['Change hello to goodbye in a.txt']);
		expect(session).toEqual(await readSession('fixtures/transcripts/codex.jsonl'));
	});

	test.each([
		['cut short', bytes => bytes.subarray(0, -100), 'unexpected EOF'],
		['not compressed', () => 'These are plain words, and no frame.', 'invalid zstd data'],
	])('a compressed transcript that is %s is refused', async (_case, damage, cause) => {
		const file = `${scratchFolder()}/rollout.jsonl.zst`;
		fs.writeFileSync(file, damage(fs.readFileSync('fixtures/transcripts/codex.jsonl.zst')));
		await expect(readSession(file)).rejects.toThrow(`cannot be read: ${cause}`);
	});
});

test("a subagent's notification in a Codex thread is not the user's", async () => {
	const message = `<subagent_notification>\n${order}\n</subagent_notification>`;
	expect(await heardIn(codexEvent({type: 'user_message', message}))).toEqual({requests: [], facts: []});
});
