import {resolve} from 'node:path';
import {projectOf} from '../source/clients/project.ts';
import {hideLinkedFiles, mayFollow} from '../source/clients/trust.ts';
import type {Draft} from '../source/kb/draft.ts';
import {rootOf} from '../source/kb/locate.ts';
import {contextOf} from '../source/recall/context.ts';
import {agentKb, nearestKb} from '../source/run/agent-kb.ts';
import {warningsFor} from '../source/run/check-repository.ts';
import {readKb} from '../source/run/read-kb.ts';
import {defaults} from '../source/support/defaults.ts';
import {UsageError} from '../source/support/errors.ts';
import {isFolder, isInside} from '../source/support/files.ts';
import type {KbFlags} from './cli/flags.ts';
import {type MeaningFlags, meaningForSearch} from './cli/meaning.ts';
import {warn} from './cli/output.ts';
import {printPack} from './cli/print-pack.ts';

type ContextFlags = KbFlags & MeaningFlags & {readonly cwd?: string; readonly query?: string; readonly budget?: number};

/** `dream context`: what matters here, for an agent to read. */
export async function context(path: string | undefined, flags: ContextFlags): Promise<void> {
	const {query, budget = defaults.contextTokens} = flags;
	const cwd = resolve(flags.cwd ?? '.');
	if (!isFolder(cwd)) throw new UsageError(`--cwd: ${cwd} is not a folder`, 'Give the folder that the agent works in.');
	// Like any flag, `--cwd` counts for more than $KB_DIR.
	const named = path ?? (flags.cwd !== undefined && !flags.scope ? nearestKb(cwd) : undefined);
	const root = await agentKb({...flags, path: named, cwd});
	const meaning = query?.trim() ? await meaningForSearch(rootOf(root), flags) : undefined;
	const loaded = await readKb(root, flags, warn);
	const isNamed = path !== undefined || (named === undefined && !flags.scope && Boolean(process.env.KB_DIR));
	const draft = isNamed ? loaded : withinProject(loaded, cwd);
	printPack(
		await contextOf(draft, {
			cwd,
			query,
			tokens: budget,
			meaning,
			findWarnings: notes => warningsFor(notes, draft, {cwd}),
		}),
	);
}

/** A KB that dream found in a project by itself brings in no file from outside it, unless the project is trusted. */
function withinProject(loaded: Draft, cwd: string): Draft {
	const project = projectOf(cwd);
	if (!isInside(project.checkout, loaded.kb.root)) return loaded;
	const {draft, hidden} = hideLinkedFiles(loaded, file => mayFollow(project, file));
	if (hidden.size > 0)
		warn(`Left out, as symlinks that leave the project: ${[...hidden].join(', ')}. Give the KB's path to read them.`);
	return draft;
}
