import {serveStdio} from '@modelcontextprotocol/server/stdio';
import manifest from '../package.json' with {type: 'json'};
import type {Host} from '../source/clients/mcp/host.ts';
import {createServer} from '../source/clients/mcp/server.ts';
import {healthOf} from '../source/pass/health.ts';
import {describeCause} from '../source/support/errors.ts';
import {agentKb} from './shared/agent-kb.ts';
import {givenKb} from './shared/choose-kb.ts';
import type {KbFlags} from './shared/flags.ts';
import {type MeaningFlags, meaningForSearch} from './shared/meaning.ts';
import {openCheck, readKb} from './shared/open-pass.ts';
import {warn} from './shared/output.ts';
import {planQuietly} from './shared/planning.ts';

/** `dream mcp`: serves until stdin closes. A client starts it in every project, so having no KB yet is no failure. */
export async function mcp(path: string | undefined, flags: KbFlags & MeaningFlags): Promise<void> {
	const cwd = process.env.CLAUDE_PROJECT_DIR || process.cwd();
	if ((await givenKb(path, flags)) !== undefined) await agentKb({...flags, path, cwd});

	const host: Host = {
		version: manifest.version,
		cwd,
		notify: warn,
		load: async options => readKb(await agentKb({...flags, ...options, path, cwd}), flags),
		// Opened afresh each time: vectors held in memory would outlive a purge.
		meaningOf: root => meaningForSearch(root, flags),
		healthOf: async root => healthOf(await planQuietly(await openCheck(root, flags), {decide: () => false})),
	};
	serveStdio(() => createServer(host), {onerror: error => warn(`dream mcp: ${describeCause(error)}`)});
}
