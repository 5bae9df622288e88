import path from 'node:path';
import {type UserConfig, userConfigPath} from '../../kb/user-config.ts';
import {UsageError} from '../../support/errors.ts';
import {expandHome} from '../../support/user-folders.ts';
import type {Agent} from './agent.ts';
import {apiAgent} from './api.ts';
import {claudeAgent, isClaudeLoggedIn} from './claude.ts';
import {codexAgent} from './codex.ts';
import {execAgent} from './exec.ts';
import {isLoopback} from './loopback.ts';
import {findProgram, isProgram} from './run-program.ts';

type Wish = {
	readonly agent: string;
	readonly model?: string;
	readonly offline?: boolean;
	/** Nothing will be run, so nothing need be installed. */
	readonly showPrompt?: boolean;
};

type Selection = {readonly name: string; readonly why?: string};

const choices = 'Give claude, codex, default, the URL of an OpenAI-compatible API, or exec:<program>.';

/** Coding agents for which dream knows no switch that takes their tools away. */
const armedClients = ['gemini', 'grok', 'cursor', 'copilot', 'opencode', 'aider'];

/** The agent that `--agent` names, and for `default` a sentence that says why it is this one. */
export async function chooseAgent(wish: Wish, config: UserConfig): Promise<{agent: Agent; why?: string}> {
	const {name, why}: Selection = wish.agent === 'default' ? await defaultAgent(config, wish) : {name: wish.agent};
	// The config's model goes with the config's agent: another would not know its name.
	const model = wish.model ?? (name === (config.agent ?? name) ? config.model : undefined);
	return {agent: agentCalled(name, {...wish, model}, config), why};
}

async function defaultAgent({agent}: UserConfig, {showPrompt, offline}: Wish): Promise<Selection> {
	const chosen = (name: string, reason: string): Selection => ({name, why: `The agent is ${name}, because ${reason}.`});
	if (agent) return chosen(agent, `${userConfigPath()} names it`);
	if (offline) throw needsNetwork('claude and codex');
	if (showPrompt && findProgram('claude')) return chosen('claude', 'it is installed');
	if (findProgram('claude') && (await isClaudeLoggedIn())) return chosen('claude', 'it is installed and logged in');
	if (findProgram('codex') && process.env.CODEX_API_KEY)
		return chosen('codex', 'it is installed and CODEX_API_KEY is set');
	throw new UsageError(
		'--agent default: no agent is ready',
		`Log in to Claude Code, install Codex and set CODEX_API_KEY, or set "agent" in ${userConfigPath()}.`,
	);
}

function agentCalled(name: string, wish: Wish, config: UserConfig): Agent {
	if (name.startsWith('exec:')) return execAgent(locate(name.slice('exec:'.length)), wish.model);
	if (/^https?:\/\//i.test(name)) {
		const {max_tokens: maxTokens, batch_tokens: batchTokens, reasoning_effort: reasoningEffort} = config;
		return apiAgent(readUrl(name, wish), {model: wish.model, maxTokens, batchTokens, reasoningEffort});
	}

	const client = name.toLowerCase().replace(/-(code|cli|build|agent)$/, '');
	if (client !== 'claude' && client !== 'codex') throw refusalOf(client);
	if (wish.offline && !wish.showPrompt) throw needsNetwork(client);
	if (!wish.showPrompt) assertReady(client);
	return client === 'claude' ? claudeAgent(wish.model) : codexAgent(wish.model);
}

function assertReady(client: 'claude' | 'codex'): void {
	if (!findProgram(client))
		throw new UsageError(`--agent: ${client} is not on the PATH`, 'Install it, or name another agent.');
	if (client === 'codex' && !process.env.CODEX_API_KEY) {
		throw new UsageError(
			'--agent codex needs CODEX_API_KEY',
			"It runs with an empty home, so it cannot use a stored login. Set the key, or let Codex answer through dream's MCP server: dream install codex.",
		);
	}
}

/** The program runs in another folder, so its path is made absolute here. */
function locate(typed: string): string {
	const file = /[/\\]/.test(typed) ? path.resolve(expandHome(typed)) : findProgram(typed);
	if (file && isProgram(file)) return file;
	throw new UsageError(
		`--agent: there is no program "${typed}"`,
		'Give one executable file, with no arguments, such as exec:./judge.py.',
	);
}

function readUrl(typed: string, {offline, model}: Wish): URL {
	if (!URL.canParse(typed)) throw new UsageError(`--agent: "${typed}" is not a URL`, choices);
	const url = new URL(typed);
	if (url.username || url.password)
		throw new UsageError('--agent: the URL holds a login', 'Put the key in DREAM_API_KEY instead.');
	if (offline && !isLoopback(url)) throw needsNetwork(url.host);
	// Ollama passes these on to its own service, through the local port.
	if (offline && model && /[-:]cloud$/i.test(model.trim())) throw needsNetwork(`${model}, which runs in the cloud`);
	return url;
}

function needsNetwork(name: string): UsageError {
	return new UsageError(
		`--offline rules out ${name}`,
		'Leave out one of the flags. Cached answers are used without --agent.',
	);
}

function refusalOf(client: string): UsageError {
	if (!armedClients.includes(client)) return new UsageError(`--agent: there is no agent called "${client}"`, choices);
	return new UsageError(
		`--agent: dream knows no way to run ${client} without tools, so a note could make it read or write files`,
		"Use its model's OpenAI-compatible API (--agent <URL> --model <name>), or let it answer through MCP (dream mcp).",
	);
}
