import {resolve} from 'node:path';
import {contextOf} from '../source/recall/context.ts';
import {defaults} from '../source/support/defaults.ts';
import {UsageError} from '../source/support/errors.ts';
import {isFolder} from '../source/support/files.ts';
import {agentKb, nearestKb} from './shared/agent-kb.ts';
import type {KbFlags} from './shared/flags.ts';
import {type MeaningFlags, meaningForSearch} from './shared/meaning.ts';
import {readKb} from './shared/open-pass.ts';
import {printPack} from './shared/print-pack.ts';

type ContextFlags = KbFlags & MeaningFlags & {readonly cwd?: string; readonly query?: string; readonly budget?: number};

/** `dream context`: what matters here, for an agent to read. */
export async function context(path: string | undefined, flags: ContextFlags): Promise<void> {
	const {query, budget = defaults.contextTokens} = flags;
	const cwd = resolve(flags.cwd ?? '.');
	if (!isFolder(cwd)) throw new UsageError(`--cwd: ${cwd} is not a folder`, 'Give the folder that the agent works in.');
	// Like any flag, `--cwd` counts for more than $KB_DIR.
	const named = path ?? (flags.cwd !== undefined && !flags.scope ? nearestKb(cwd) : undefined);
	const root = await agentKb({...flags, path: named, cwd});
	const meaning = query?.trim() ? await meaningForSearch(root, flags) : undefined;
	printPack(await contextOf(readKb(root, flags), {cwd, query, tokens: budget, meaning}));
}
