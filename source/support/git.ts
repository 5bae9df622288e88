import {errorCode} from './errors.ts';

type GitResult = {readonly failed: boolean; readonly stdout: string; readonly stderr: string};

// A git hook, or `git rebase --exec`, sets these for its own repository. They are `git rev-parse --local-env-vars`,
// but for those that carry the user's `-c` settings, which git itself passes on to another repository.
const localVariables = [
	'GIT_ALTERNATE_OBJECT_DIRECTORIES',
	'GIT_COMMON_DIR',
	'GIT_CONFIG',
	'GIT_DIR',
	'GIT_GRAFT_FILE',
	'GIT_IMPLICIT_WORK_TREE',
	'GIT_INDEX_FILE',
	'GIT_INTERNAL_SUPER_PREFIX',
	'GIT_NO_REPLACE_OBJECTS',
	'GIT_OBJECT_DIRECTORY',
	'GIT_PREFIX',
	'GIT_REPLACE_REF_BASE',
	'GIT_SHALLOW_FILE',
	'GIT_WORK_TREE',
];

// Each changes what a path means.
const pathspecVariables = [
	'GIT_LITERAL_PATHSPECS',
	'GIT_GLOB_PATHSPECS',
	'GIT_NOGLOB_PATHSPECS',
	'GIT_ICASE_PATHSPECS',
];

// A partial clone fetches what it lacks. A git too old for the first variable is left no protocol by the second.
const offline = {GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: ''};

// What is read is only evidence, so a huge or stalled repository must not hold up a pass.
const maxReadMilliseconds = 20_000;

/**
 * What a git command that only reads prints, or nothing if it fails. It stays off the network, and starts no monitor,
 * hook or signature check. Ask for names and dates: comparing contents would run the repository's filters.
 */
export async function readGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
	const flags = [
		'--literal-pathspecs',
		'--no-optional-locks',
		'-c',
		'core.hooksPath=/dev/null',
		'-c',
		'log.showSignature=false',
	];
	const {failed, stdout} = await runGit(cwd, [...flags, ...args], {env: offline, timeout: maxReadMilliseconds});
	return failed ? undefined : stdout;
}

/** Runs git in the repository around `cwd`, whichever one the environment names. */
export async function runGit(
	cwd: string,
	args: readonly string[],
	options: {readonly input?: string; readonly env?: NodeJS.ProcessEnv; readonly timeout?: number} = {},
): Promise<GitResult> {
	const {execa} = await import('execa');
	const cleared = Object.fromEntries([...localVariables, ...pathspecVariables].map(name => [name, undefined]));
	const result = await execa('git', ['-c', 'core.fsmonitor=false', ...args], {
		cwd,
		input: options.input ?? '',
		env: {...cleared, ...options.env},
		timeout: options.timeout,
		reject: false,
	});
	const stderr = errorCode(result) === 'ENOENT' ? 'git is not installed' : (result.stderr ?? '');
	return {failed: result.failed, stdout: result.stdout ?? '', stderr};
}
