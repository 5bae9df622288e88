// The command line. Each action imports its command when it runs, so start-up pays only for what is used.
import {Command, Option} from 'commander';
import manifest from '../../package.json' with {type: 'json'};
import {addAgentCommands} from './agent-commands.ts';
import {
	parseCount,
	pathArgument,
	withAgentOptions,
	withFindingOptions,
	withKbOptions,
	withMeaningOptions,
	withPassOptions,
} from './options.ts';

export function createProgram(): Command {
	const program = new Command('dream')
		.description(manifest.description)
		.version(manifest.version)
		.enablePositionalOptions()
		.helpCommand(true)
		.exitOverride();
	program.showHelpAfterError('See dream --help.');

	withPassOptions(program.argument(...pathArgument)).action(async (path, flags) =>
		(await import('../dream.ts')).pass(path, flags),
	);

	withPassOptions(program.command('demo').description('review a copy of the sample KB')).action(async flags =>
		(await import('../demo.ts')).demo(flags),
	);

	withFindingOptions(
		program
			.command('check')
			.description('report what is wrong, and change nothing')
			.argument(...pathArgument),
	)
		.addOption(new Option('--sarif', 'print the findings as SARIF 2.1.0, for code scanning').conflicts('json'))
		.action(async (path, flags) => (await import('../check.ts')).check(path, flags));

	withKbOptions(
		program
			.command('list')
			.description('list the notes')
			.argument(...pathArgument),
	)
		.option('--type <type>', 'only notes of this type')
		.option('--offset <count>', 'pass over this many', parseCount)
		.option('--limit <count>', 'list at most this many', parseCount)
		.action(async (path, flags) => (await import('../list.ts')).list(path, flags));

	withMeaningOptions(
		withKbOptions(
			program
				.command('search')
				.description('find notes by words and meaning, best first')
				.argument('<query>', 'what to look for')
				.argument(...pathArgument),
		),
	)
		.option('--limit <count>', 'list at most this many', parseCount, 10)
		.action(async (query, path, flags) => (await import('../search.ts')).search(query, path, flags));

	withMeaningOptions(
		withKbOptions(
			program
				.command('forget')
				.description('find notes and propose their deletion')
				.argument('<query>', 'what to forget')
				.argument(...pathArgument),
		),
	)
		.option('--purge', 'erase them from history and caches too')
		.option('--plain', 'ask line by line')
		.action(async (query, path, flags) => (await import('../forget.ts')).forget(query, path, flags));

	withAgentOptions(
		withKbOptions(
			program
				.command('correct')
				.description('say what is true, and put it right wherever it stands')
				.argument('[sentence]', 'what is true, such as "Builds run on Buildkite, not on Jenkins."')
				.argument(...pathArgument),
		),
	)
		.option('--repo <dir>', 'offer what the history of this repository corrects')
		.option('--from <file>', 'take ready corrections from a JSON file, or - for stdin')
		.option('--dry-run', 'print the passages and write nothing')
		.option('--diff', 'print a unified diff of the changes too')
		.option('--plain', 'ask line by line')
		.action(async (sentence, path, flags) => (await import('../correct.ts')).correct(sentence, path, flags));

	withKbOptions(
		program
			.command('undo')
			.description('undo the last run')
			.argument(...pathArgument),
	)
		.option('--run <id>', 'undo this run instead')
		.option('--note <file>', 'bring back only this note')
		.option('--plain', 'ask line by line')
		.action(async (path, flags) => (await import('../undo.ts')).undo(path, flags));

	withKbOptions(
		program
			.command('history')
			.description('list the runs, or show what one of them did')
			.argument(...pathArgument),
	)
		.option('--run <id>', "show this run's originals, reasons and replacements")
		.option('--note <file>', 'show them for this note')
		.option('--redact', 'mask the secrets in every original that history holds')
		.action(async (path, flags) => (await import('../history.ts')).history(path, flags));

	addAgentCommands(program);
	return program;
}
