import {
	type CallToolResult,
	CLIENT_INFO_META_KEY,
	type McpServer,
	type ServerContext,
} from '@modelcontextprotocol/server';
import type * as z from 'zod';
import {type ToolName, toolsFor} from '../clients/policy.ts';
import {maskSecrets} from '../secrets/secrets.ts';
import {isPlainObject} from '../support/collections.ts';
import {describeError} from '../support/errors.ts';
import {parseJson} from '../support/text.ts';
import type {Host} from './host.ts';

type Definition<Input> = {
	readonly name: ToolName;
	/** What a client shows to people. */
	readonly title: string;
	readonly description: string;
	readonly input: z.ZodType<Input>;
	/** `client` is the name that the caller gave for itself. */
	readonly run: (input: Input, host: Host, client: string) => Promise<Record<string, unknown>>;
};

/** Adds itself to a server. */
type Tool = (server: McpServer, host: Host) => void;

const readOnlyTools: readonly ToolName[] = [...toolsFor.reading, 'questions'];

/** Every result is JSON with its secrets masked, and every failure a message that the model can act on. */
export function defineTool<Input>({name, title, description, input, run}: Definition<Input>): Tool {
	const annotations = {
		readOnlyHint: readOnlyTools.includes(name),
		destructiveHint: name === 'apply',
		idempotentHint: true,
		openWorldHint: false,
	};
	return (server, host) => {
		server.registerTool(
			name,
			{title, description, inputSchema: input, annotations},
			async (given, context): Promise<CallToolResult> => {
				try {
					const result = await withWarnings(host, watched => run(given, watched, clientNameOf(server, context)));
					const text = JSON.stringify(result, (_key, value: unknown) =>
						typeof value === 'string' ? maskSecrets(value) : value,
					);
					// A client shows the model only one of the two, so each holds everything.
					return {content: [{type: 'text', text}], structuredContent: parseJson(text)};
				} catch (error) {
					return {isError: true, content: [{type: 'text', text: maskSecrets(describeError(error))}]};
				}
			},
		);
	};
}

/** A model never sees stderr, so what the call had to go without is added to its result. */
async function withWarnings(host: Host, run: (host: Host) => Promise<object>): Promise<object> {
	const warnings: string[] = [];
	const result = await run({
		...host,
		async load(options) {
			const loaded = await host.load(options);
			warnings.push(...loaded.kb.damage.map(describeError));
			return loaded;
		},
		frontend: {
			...host.frontend,
			warn(message) {
				warnings.push(message);
				host.frontend.warn(message);
			},
		},
	});
	return warnings.length > 0 ? {...result, warnings} : result;
}

/** Newer versions of the protocol name the client in each request, and older ones once, at the start. */
function clientNameOf({server}: McpServer, {mcpReq}: ServerContext): string {
	const envelope: unknown = mcpReq.envelope;
	const client = (isPlainObject(envelope) && envelope[CLIENT_INFO_META_KEY]) || server.getClientVersion();
	return isPlainObject(client) ? String(client.name) : 'a client';
}
