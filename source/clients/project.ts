// Reads git's own files, because starting git would cost more than a run that is not due.
import path from 'node:path';
import {unique} from '../support/collections.ts';
import {ancestorsOf, isCheckout, isFolder, readIfPresent, realOrResolved} from '../support/files.ts';

export type Project = {
	/** The working directory, with symlinks resolved. */
	readonly cwd: string;
	/** The top of this working tree, or the working directory outside a repository. */
	readonly checkout: string;
	/** The top of the main working tree, which its linked worktrees share. */
	readonly main: string;
};

export function projectOf(folder: string): Project {
	const cwd = realOrResolved(folder);
	const checkout = ancestorsOf(cwd).find(isCheckout);
	return checkout === undefined ? {cwd, checkout: cwd, main: cwd} : {cwd, checkout, main: mainTreeOf(checkout)};
}

/** The folders under which a client may have recorded the project. */
export function rootsOf({cwd, checkout, main}: Project): string[] {
	return unique([cwd, checkout, main]);
}

/** A submodule has a `.git` file too, but no common folder, and is a repository of its own. */
function mainTreeOf(checkout: string): string {
	const marker = path.join(checkout, '.git');
	const target = isFolder(marker) ? undefined : /^gitdir: (.+)/.exec(String(readIfPresent(marker)))?.[1];
	if (target === undefined) return checkout;
	const gitFolder = path.resolve(checkout, target.trim());
	const common = readIfPresent(path.join(gitFolder, 'commondir'));
	if (!common) return checkout;
	const shared = realOrResolved(path.resolve(gitFolder, String(common).trim()));
	// An unpacked archive can hold these files too, and name any repository. A real one names its worktree in return.
	const named = path.resolve(gitFolder, String(readIfPresent(path.join(gitFolder, 'gitdir')) ?? '').trim());
	const isRegistered = path.dirname(realOrResolved(gitFolder)) === path.join(shared, 'worktrees');
	if (!isRegistered || realOrResolved(named) !== marker) return checkout;
	return path.basename(shared) === '.git' ? path.dirname(shared) : shared;
}
