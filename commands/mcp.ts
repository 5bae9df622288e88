import {serveStdio} from '@modelcontextprotocol/server/stdio';
import manifest from '../package.json' with {type: 'json'};
import type {Host} from '../source/mcp/host.ts';
import {createServer} from '../source/mcp/server.ts';
import {agentKb} from '../source/run/agent-kb.ts';
import {givenKb} from '../source/run/given-kb.ts';
import {readKb} from '../source/run/read-kb.ts';
import {describeCause} from '../source/support/errors.ts';
import type {KbFlags} from './cli/flags.ts';
import {stderrFrontend} from './cli/frontend.ts';
import {type MeaningFlags, meaningForSearch} from './cli/meaning.ts';
import {warn} from './cli/output.ts';

/** `dream mcp`: serves until stdin closes. A client starts it in every project, so having no KB yet is no failure. */
export async function mcp(
	path: string | undefined,
	flags: KbFlags & MeaningFlags & {readonly allowApply?: boolean},
): Promise<void> {
	const cwd = process.env.CLAUDE_PROJECT_DIR || process.cwd();
	if ((await givenKb(path, flags)) !== undefined) await agentKb({...flags, path, cwd});

	const host: Host = {
		version: manifest.version,
		cwd,
		allowsApply: flags.allowApply === true,
		options: flags,
		frontend: stderrFrontend,
		load: async options => readKb(await agentKb({...flags, ...options, path, cwd}), flags, warn),
		// Opened afresh each time: vectors held in memory would outlive a purge.
		meaningOf: root => meaningForSearch(root, flags),
	};
	serveStdio(() => createServer(host), {onerror: error => warn(`dream mcp: ${describeCause(error)}`)});
}
