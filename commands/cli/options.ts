import {type Command, InvalidArgumentError, Option} from 'commander';
import {layoutNames} from '../../source/kb/layouts.ts';
import {defaults} from '../../source/support/defaults.ts';

export const pathArgument = ['[path]', 'the folder of notes (default: $KB_DIR, else ask)'] as const;

/** The flags of every command that reads a KB. */
export function withKbOptions(command: Command): Command {
	return command
		.addOption(new Option('--layout <layout>', 'take the KB for this layout').choices(layoutNames))
		.addOption(
			new Option('--scope <scope>', "this repository's agent memory, the global KB of your config, or $KB_DIR").choices(
				['project', 'global', 'default'],
			),
		)
		.option('--json', 'print the result as JSON')
		.addOption(offlineOption());
}

/** A command that never uses the network takes it too, so that a script can give it to all. */
export function offlineOption(): Option {
	return new Option('--offline', 'use no network at all');
}

export function withMeaningOptions(command: Command): Command {
	return command.option('--semantic', 'compare by meaning too, downloading the local model if need be');
}

/** The flags that change what a pass finds. */
export function withFindingOptions(command: Command): Command {
	return withMeaningOptions(withKbOptions(command))
		.option('--skip <stages>', 'leave out these stages, with commas between them', collectNames)
		.option('--as-of <date>', 'look ahead: judge ages as on this day')
		.option('--repo <dir>', 'check the references in notes against this repository');
}

export function withPassOptions(command: Command): Command {
	const withPass = withFindingOptions(
		command
			.option('--auto', 'apply what is safe without asking, for a schedule')
			.option('--dry-run', 'print the report and write nothing')
			.option('--diff', 'print a unified diff of the changes too')
			.option('--plain', 'ask line by line instead of opening the full-screen review'),
	)
		.option('--commit', 'commit the files that the run touched')
		.option('--if-due <duration>', 'with --auto, run only if the last run is older than this, such as 24h')
		.option('--allow-private-sources', 'let refresh fetch from private addresses');
	return withAgentOptions(withPass)
		.option('--show-prompt', 'print what the agent would be sent, and call nothing')
		.option('--allow-forget', "with --auto --agent, apply the model's removals too")
		.option('--allow-elevated', "with --auto --agent, apply the model's changes to rules too");
}

export function withAgentOptions(command: Command): Command {
	return command
		.option('--agent <agent>', 'let a model judge: claude, codex, default, the URL of an API, or exec:<program>')
		.option('--model <name>', "the agent's model (default: a mid-sized one)")
		.option(
			'--timeout <minutes>',
			`the time for all of the agent's calls (default: ${defaults.agentMinutes})`,
			parseMinutes,
		)
		.option('--max-calls <count>', `the most calls to the agent (default: ${defaults.agentCalls})`, parseCount);
}

export function parseCount(typed: string): number {
	if (!/^\d+$/.test(typed)) throw new InvalidArgumentError('Expected a whole number.');
	return Number(typed);
}

function parseMinutes(typed: string): number {
	if (!/^\d*\.?\d+$/.test(typed) || Number(typed) === 0)
		throw new InvalidArgumentError('Expected minutes, such as 5 or 0.5.');
	return Number(typed);
}

function collectNames(typed: string, earlier: readonly string[] = []): string[] {
	return [
		...earlier,
		...typed
			.toLowerCase()
			.split(/[,\s]+/)
			.filter(Boolean),
	];
}
