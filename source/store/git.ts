import {execa} from 'execa';
import {DreamError, UsageError} from '../support/errors.ts';

/** Checked before a pass, so that `--commit` never fails after the notes have changed for want of a repository. */
export async function assertInRepository(root: string): Promise<void> {
	const {failed} = await git(root, ['rev-parse', '--is-inside-work-tree']);
	if (failed)
		throw new UsageError(
			`--commit needs git, and ${root} is not in a git repository`,
			'Run git init there, or leave --commit out.',
		);
}

/** Commits these files and nothing else, whatever is staged. False when git ignores them all or they match the last commit. */
export async function commitFiles(root: string, paths: readonly string[], message: string): Promise<boolean> {
	const known = await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
	const visible = new Set(known.stdout.split('\0'));
	const input = paths.filter(path => visible.has(path)).join('\0');
	if (input === '') return false;

	const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
	const added = await git(root, ['add', '--all', '--force', ...fromInput], input);
	const staged = new Set(
		(await git(root, ['diff', '--cached', '--name-only', '--no-renames', '--relative', '-z'])).stdout.split('\0'),
	);
	const changed = paths.filter(path => staged.has(path)).join('\0');
	if (!added.failed && changed === '') return false;
	const result = added.failed
		? added
		: await git(root, ['commit', '--only', '--message', message, ...fromInput], changed);
	if (result.failed) throw new DreamError(`git could not commit: ${result.stderr.trim().split('\n').at(-1)}`);
	return true;
}

async function git(
	cwd: string,
	args: readonly string[],
	input = '',
): Promise<{failed: boolean; stdout: string; stderr: string}> {
	const {failed, stdout, stderr} = await execa('git', ['--literal-pathspecs', '-c', 'core.fsmonitor=false', ...args], {
		cwd,
		input,
		reject: false,
	});
	return {failed, stdout: stdout ?? '', stderr: stderr ?? ''};
}
