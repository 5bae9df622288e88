import fs from 'node:fs';
import path from 'node:path';
import {DreamError, describeCause, UsageError} from '../support/errors.ts';
import {runGit} from '../support/git.ts';

/** What git keeps in its folder while an operation waits for the user. A commit made then would become part of it. */
const openOperations = [
	['rebase-merge', 'a rebase'],
	['rebase-apply', 'a rebase or git am'],
	['MERGE_HEAD', 'a merge'],
	['CHERRY_PICK_HEAD', 'a cherry-pick'],
	['REVERT_HEAD', 'a revert'],
	['sequencer', 'a cherry-pick or revert'],
	['BISECT_LOG', 'a bisect'],
] as const;

const pathsFromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];

/** Checked before a pass, so that `--commit` is refused while nothing has changed. */
export async function assertCanCommit(root: string): Promise<void> {
	const gitFolder = await gitFolderOf(root);
	const operation = openOperations.find(([name]) => fs.existsSync(path.join(gitFolder, name)))?.[1];
	if (operation) {
		throw new UsageError(
			`--commit cannot be used while ${operation} is in progress in the repository of ${root}`,
			'Finish or abort it, or leave --commit out.',
		);
	}
	if ((await git(root, ['ls-files', '--unmerged', '--', ':/'])) !== '') {
		throw new UsageError(
			`--commit cannot be used while the repository of ${root} has unmerged files`,
			'Resolve the conflicts, or leave --commit out.',
		);
	}
}

/**
 * Commits these files and nothing else, whatever is staged. False when git ignores them all or they match the last
 * commit. A commit that fails, as when a hook rejects it, leaves the index as it was.
 */
export async function commitFiles(root: string, paths: readonly string[], message: string): Promise<boolean> {
	// A merge may have begun while a review was open.
	await assertCanCommit(root);
	const statuses = await statusesIn(root);
	const changed = paths.filter(name => statuses.has(name));
	if (changed.length === 0) return false;

	// `--only` stages the files by itself, and only if it succeeds, but it must have heard of them.
	const untracked = changed.filter(name => statuses.get(name) === '??');
	if (untracked.length > 0) await git(root, ['add', '--intent-to-add', ...pathsFromInput], untracked);
	try {
		await git(root, ['commit', '--only', '--message', message, ...pathsFromInput], changed);
	} catch (error) {
		if (untracked.length > 0) await git(root, ['reset', '--quiet', ...pathsFromInput], untracked);
		throw error;
	}
	return true;
}

async function gitFolderOf(root: string): Promise<string> {
	try {
		// Asking for the top fails where there is no working tree.
		return (await git(root, ['rev-parse', '--absolute-git-dir', '--show-toplevel'])).split('\n')[0] ?? '';
	} catch (error) {
		throw new UsageError(
			`--commit needs git, and ${root} is not in a git repository that it can use: ${describeCause(error)}`,
			'Run git init there, or leave --commit out.',
		);
	}
}

/** The two status letters of each file that differs from the last commit, by its path in the KB. */
async function statusesIn(root: string): Promise<Map<string, string>> {
	const prefix = await git(root, ['rev-parse', '--show-prefix']);
	const listed = await git(root, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', '.']);
	return new Map(listed.split('\0').map(entry => [entry.slice('XY '.length + prefix.length), entry.slice(0, 2)]));
}

/** Each path is marked as literal by itself. `--literal-pathspecs` would reach the user's hooks, whose globs would then match nothing. */
async function git(root: string, args: readonly string[], paths: readonly string[] = []): Promise<string> {
	const input = paths.map(name => `:(literal)${name}`).join('\0');
	const {failed, stdout, stderr} = await runGit(root, args, input);
	if (!failed) return stdout;
	const lines = stderr.trim().split('\n');
	const cause = lines.find(line => /^(fatal|error): /.test(line)) ?? lines.at(-1);
	throw new DreamError(cause || `git ${args[0]} failed, or a hook stopped it`);
}
