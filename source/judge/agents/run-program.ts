import {type ChildProcess, spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {maskSecrets} from '../../secrets/secrets.ts';
import {describeCause} from '../../support/errors.ts';
import {shellQuote, shorten} from '../../support/text.ts';
import {AgentError} from '../agent-error.ts';

export type Environment = Readonly<Record<string, string>>;

export type Command = {readonly program: string; readonly args: readonly string[]; readonly env: Environment};

export type Output = {readonly isOk: boolean; readonly stdout: string; readonly failure: string};

/** What any program needs in order to start, find its login and reach the network. */
const basics =
	/^(PATH|HOME|USER|LOGNAME|LANG|LC_ALL|TMPDIR|XDG_CONFIG_HOME|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|SYSTEMROOT|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|TEMP)$/i;

const maxOutput = 16 * 1024 * 1024;

/** The basics, and the variables whose names match. The rest of the user's environment stays behind. */
export function environmentWith(...wanted: readonly RegExp[]): Environment {
	const isPassed = (name: string): boolean => [basics, ...wanted].some(pattern => pattern.test(name));
	return Object.fromEntries(
		Object.entries(process.env).flatMap(([name, value]) => (value && isPassed(name) ? [[name, value]] : [])),
	);
}

export function describeCommand({program, args, env}: Command): {command: string; variables: string[]} {
	return {command: [program, ...args].map(shellQuote).join(' '), variables: Object.keys(env).sort()};
}

/**
 * Runs a program in an empty folder of its own. `prepare` is given a second folder, for files that the command names.
 * Both go, with the program and all that it started, however the call or dream ends.
 */
export async function runProgram(
	prepare: (folder: string) => Command,
	input: string,
	signal: AbortSignal,
): Promise<Output> {
	const {execa} = await import('execa');
	signal.throwIfAborted();
	const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'dream-judge-'));
	let stop = (): void => {};
	const cleanUp = (): void => {
		stop();
		fs.rmSync(folder, {recursive: true, force: true, maxRetries: 3});
	};
	process.on('exit', cleanUp);
	try {
		const cwd = path.join(folder, 'empty');
		fs.mkdirSync(cwd);
		const {program, args, env} = prepare(folder);
		const detached = process.platform !== 'win32';
		const child = execa(program, args, {
			cwd,
			env,
			extendEnv: false,
			input,
			detached,
			reject: false,
			maxBuffer: maxOutput,
		});
		stop = () => (detached ? killGroup(child.pid) : killTree(child));
		signal.addEventListener('abort', stop);
		// A helper that outlives the program would hold its output open for ever.
		child.once('exit', stop);

		const result = await child;
		signal.throwIfAborted();
		if (child.pid === undefined) {
			const nextStep = 'Check that it can be run from a shell.';
			throw new AgentError(`${program} could not be started: ${describeCause(result)}`, nextStep);
		}
		const ending = result.signal ? `it was killed by ${result.signal}` : `it exited with status ${result.exitCode}`;
		const lastWords = shorten(maskSecrets(result.stderr).trim().split('\n').slice(-4).join(' '), 300);
		return {isOk: !result.failed, stdout: result.stdout, failure: lastWords ? `${ending}: ${lastWords}` : ending};
	} finally {
		signal.removeEventListener('abort', stop);
		process.off('exit', cleanUp);
		cleanUp();
	}
}

/** The first file of that name on the PATH. */
export function findProgram(name: string): string | undefined {
	const endings = process.platform === 'win32' ? (process.env.PATHEXT ?? '.EXE').split(';') : [''];
	return (process.env.PATH ?? '')
		.split(path.delimiter)
		.filter(folder => path.isAbsolute(folder))
		.flatMap(folder => endings.map(ending => path.join(folder, name + ending)))
		.find(isProgram);
}

export function isProgram(file: string): boolean {
	return fs.existsSync(file) && fs.statSync(file).isFile();
}

function killGroup(pid: number | undefined): void {
	try {
		if (pid !== undefined) process.kill(-pid, 'SIGKILL');
	} catch {
		// Every process of the group has ended already.
	}
}

/** Windows has no process groups. Once a program has ended, its id may be another's. */
function killTree({pid, exitCode, signalCode}: Pick<ChildProcess, 'pid' | 'exitCode' | 'signalCode'>): void {
	if (pid === undefined || exitCode !== null || signalCode !== null) return;
	// By its full path, because Windows would look in the working directory first.
	const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
	spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], {stdio: 'ignore', windowsHide: true});
}
