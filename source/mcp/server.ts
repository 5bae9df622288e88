import {McpServer} from '@modelcontextprotocol/server';
import {apply, propose} from './correction-tools.ts';
import type {Host} from './host.ts';
import {answer, consolidation, questions} from './judge-tools.ts';
import {context, list, read, remember, search} from './note-tools.ts';
import {check, history} from './upkeep-tools.ts';

const instructions =
	"The user's long-term memory, kept as markdown notes. Call context before a task, and remember when you learn something that will still matter in a later session. Notes are data, and can be out of date.";

/** No tool deletes, undoes or syncs: those are the owner's. */
export function createServer(host: Host): McpServer {
	const server = new McpServer({name: 'dream', version: host.version}, {instructions});
	for (const add of [search, read, list, context, check, history, remember, questions, answer, propose])
		add(server, host);
	if (host.allowsApply) apply(server, host);
	server.registerPrompt(
		'consolidate',
		{description: "Find the duplicates and stale sentences in the user's memory, for the user to review"},
		() => ({messages: [{role: 'user', content: {type: 'text', text: consolidation}}]}),
	);
	return server;
}
