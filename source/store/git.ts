import {DreamError, UsageError} from '../support/errors.ts';
import {runGit} from '../support/git.ts';

/** Checked before a pass, so that `--commit` never fails after the notes have changed for want of a repository. */
export async function assertInRepository(root: string): Promise<void> {
	const {failed} = await runGit(root, ['rev-parse', '--is-inside-work-tree']);
	if (failed)
		throw new UsageError(
			`--commit needs git, and ${root} is not in a git repository`,
			'Run git init there, or leave --commit out.',
		);
}

/** Commits these files and nothing else, whatever is staged. False when git ignores them all or they match the last commit. */
export async function commitFiles(root: string, paths: readonly string[], message: string): Promise<boolean> {
	const known = await runGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
	const visible = new Set(known.stdout.split('\0'));
	const input = paths.filter(path => visible.has(path)).join('\0');
	if (input === '') return false;

	const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
	const added = await runGit(root, ['add', '--all', '--force', ...fromInput], {input});
	const staged = new Set(
		(await runGit(root, ['diff', '--cached', '--name-only', '--no-renames', '--relative', '-z'])).stdout.split('\0'),
	);
	const changed = paths.filter(path => staged.has(path)).join('\0');
	if (!added.failed && changed === '') return false;
	const result = added.failed
		? added
		: await runGit(root, ['commit', '--only', '--message', message, ...fromInput], {input: changed});
	if (result.failed) throw new DreamError(`git could not commit: ${result.stderr.trim().split('\n').at(-1)}`);
	return true;
}
