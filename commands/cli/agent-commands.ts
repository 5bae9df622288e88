// The part of the command line that is for coding agents.
import {type Command, Option} from 'commander';
import {policyNames} from '../../source/clients/policy.ts';
import {defaults} from '../../source/support/defaults.ts';
import {offlineOption, parseCount, withKbOptions, withMeaningOptions} from './options.ts';

const nearestKb = ['[path]', 'the folder of notes (default: $KB_DIR, else the nearest known one)'] as const;

export function addAgentCommands(program: Command): void {
	withKbOptions(
		program
			.command('brief')
			.description("print the user's preferences for an agent, as JSON")
			.argument('[path]', 'the folder of notes (default: $KB_DIR, else the global KB)'),
	)
		.option('--budget <tokens>', 'print at most about this many tokens', parseCount, 8000)
		.action(async (path, flags) => (await import('../brief.ts')).brief(path, flags));

	withMeaningOptions(
		withKbOptions(
			program
				.command('context')
				.description('print the notes that matter here for an agent, as JSON')
				.argument(...nearestKb),
		),
	)
		.option('--cwd <dir>', 'where the agent works')
		.option('--query <text>', 'rank by relevance to this, instead of by recency')
		.option(
			'--budget <tokens>',
			`print at most about this many tokens (default: ${defaults.contextTokens})`,
			parseCount,
		)
		.action(async (path, flags) => (await import('../context.ts')).context(path, flags));

	withMeaningOptions(
		withKbOptions(
			program
				.command('mcp')
				.description('serve the KB to an agent, over stdio')
				.argument(...nearestKb),
		),
	)
		.option('--allow-apply', 'serve the tool that writes the corrections which the user chose')
		.action(async (path, flags) => (await import('../mcp.ts')).mcp(path, flags));

	withKbOptions(
		program
			.command('capture')
			.description('make a restore packet of a transcript, and put what was to be remembered into the inbox')
			.argument('<transcript>', 'a transcript of Claude Code or Codex: .jsonl, or .jsonl.zst')
			.argument(...nearestKb),
	).action(async (transcript, path, flags) => (await import('../capture.ts')).capture(transcript, path, flags));

	program
		.command('hook')
		.description('answer a hook of Claude Code or Codex, read from stdin')
		.argument(...nearestKb)
		.option('--auto', 'when the agent exits, start --auto --if-due 24h in the background')
		.option('--policy [policy]', 'with locked, put nothing into the inbox')
		.addOption(offlineOption())
		// The status of a usage error is the one that blocks compaction.
		.allowUnknownOption()
		.allowExcessArguments()
		.action(async (path, flags) => (await import('../hook.ts')).hook(path, flags));

	program
		.command('install')
		.description('register the MCP server, hooks and /dream-review with a coding agent')
		.argument('<client>', 'claude or codex')
		.argument('[path]', 'one KB for every project (default: the nearest to each)')
		.addOption(new Option('--policy <policy>', 'what the agent may do').choices(policyNames).default('standard'))
		.option('--auto', 'when the agent exits, apply what is safe, at most once a day')
		.option('--remove', 'take out what an install added')
		.option('--json', 'print the changes as JSON, and write nothing')
		.action(async (client, path, flags) => (await import('../install.ts')).install(client, path, flags));
}
