import path from 'node:path';
import {UsageError} from '../support/errors.ts';
import {ancestorsOf, isCheckout, isFolder, realOrResolved, realPath} from '../support/files.ts';

/** The repository that `--repo` names, or else the one that the KB belongs to. */
export async function findRepository(
	root: string,
	named: string | undefined,
	cwd = process.cwd(),
): Promise<string | undefined> {
	if (named !== undefined && !isFolder(named))
		throw new UsageError(`--repo: ${named} is not a folder`, "Give the top folder of the code's repository.");
	// A KB at the top of a repository is a repository of notes, with no code to check against.
	const folder = named ?? (await projectOwning(root, cwd)) ?? repositoryAround(path.dirname(root));
	if (folder === undefined || (named === undefined && isCheckout(root))) return undefined;
	return realPath(folder);
}

function repositoryAround(folder: string): string | undefined {
	return ancestorsOf(folder).find(isCheckout);
}

/** Claude Code keeps a project's memory outside it, under a name that cannot be read back, so only the current project is tried. */
async function projectOwning(root: string, cwd: string): Promise<string | undefined> {
	const current = path.basename(root) === 'memory' ? repositoryAround(cwd) : undefined;
	if (current === undefined) return undefined;
	const [{memoryFolderOf}, {projectOf}] = await Promise.all([
		import('../clients/claude/folders.ts'),
		import('../clients/project.ts'),
	]);
	return realOrResolved(memoryFolderOf(projectOf(current))) === root ? current : undefined;
}
