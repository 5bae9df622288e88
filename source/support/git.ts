// Git is started by `execFile`: nearly every command reads git, and execa is slow to load. Git needs none of its shims.
import {execFile} from 'node:child_process';
import {errorCode} from './errors.ts';

type GitResult<Output> = {readonly failed: boolean; readonly stdout: Output; readonly stderr: string};

type GitOptions = {readonly input?: string; readonly env?: NodeJS.ProcessEnv; readonly timeout?: number};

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

const clearedVariables = Object.fromEntries([...localVariables, ...pathspecVariables].map(name => [name, undefined]));

// A partial clone fetches what it lacks. A git too old for the first variable is left no protocol by the second.
const offline = {GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: ''};

// What is read is only evidence, so a huge or stalled repository must not hold up a pass.
const maxReadMilliseconds = 20_000;
const maxOutputBytes = 256 * 2 ** 20;

const readingFlags = [
	'--literal-pathspecs',
	'--no-optional-locks',
	'--no-pager',
	...['core.hooksPath=/dev/null', 'log.showSignature=false'].flatMap(each => ['-c', each]),
];

/**
 * What a git command that only reads prints, or nothing if it fails. It stays off the network, and starts no monitor,
 * hook or signature check. Ask only about commits: reading the working tree would run the repository's filters.
 */
export async function readGit(cwd: string, args: readonly string[]): Promise<string | undefined> {
	const output = await readGitBytes(cwd, args);
	return output && textOf(output);
}

/** The same, byte for byte. */
export async function readGitBytes(
	cwd: string,
	args: readonly string[],
	{input, timeout = maxReadMilliseconds}: Omit<GitOptions, 'env'> = {},
): Promise<Buffer | undefined> {
	const {failed, stdout} = await execGit(cwd, [...readingFlags, ...args], {input, timeout, env: offline});
	return failed ? undefined : stdout;
}

/** Runs a git command that may write, with the user's hooks and for as long as they take. */
export async function runGit(cwd: string, args: readonly string[], input: string): Promise<GitResult<string>> {
	const result = await execGit(cwd, args, {input});
	return {...result, stdout: textOf(result.stdout)};
}

/** Runs git in the repository around `cwd`, whichever one the environment names. */
function execGit(cwd: string, args: readonly string[], {input, env, timeout}: GitOptions): Promise<GitResult<Buffer>> {
	const options = {cwd, timeout, encoding: 'buffer', maxBuffer: maxOutputBytes, windowsHide: true} as const;
	return new Promise(resolve => {
		const child = execFile(
			'git',
			['-c', 'core.fsmonitor=false', ...args],
			{...options, env: {...process.env, ...clearedVariables, ...env}},
			(error, stdout, stderr) => {
				const isMissing = errorCode(error) === 'ENOENT';
				resolve({failed: error !== null, stdout, stderr: isMissing ? 'git is not installed' : textOf(stderr)});
			},
		);
		// git may exit before it has read its input, and its status then tells of the failure.
		child.stdin?.on('error', () => undefined).end(input);
	});
}

function textOf(output: Buffer): string {
	return output.toString().replace(/\r?\n$/, '');
}
