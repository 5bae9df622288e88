import {withCommitDates} from '../kb/commit-dates.ts';
import type {Draft} from '../kb/draft.ts';
import type {Kb} from '../kb/kb.ts';
import {loadKb} from '../kb/load.ts';
import {rootOf} from '../kb/locate.ts';
import {assertUndamaged} from '../kb/own-files.ts';
import {withRecordedHolds} from '../store/holds.ts';
import {describeUnfinishedRun} from '../store/recovery.ts';
import {describeError} from '../support/errors.ts';
import type {Frontend, KbOptions, PassOptions} from './options.ts';

type ReadOptions = PassOptions & Pick<Kb, 'cache'>;

/** For a command that only reads notes, and so can go on when one of dream's own files is damaged. */
export async function readKb(root: string, options: KbOptions, warn: Frontend['warn']): Promise<Draft> {
	const loaded = await readKbAsItIs(root, options, warn);
	for (const error of loaded.kb.damage) warn(describeError(error));
	return loaded;
}

export async function readKbToChange(root: string, options: ReadOptions, warn: Frontend['warn']): Promise<Draft> {
	const loaded = await readKbAsItIs(root, options, warn);
	assertUndamaged(loaded.kb);
	return withRecordedHolds(loaded);
}

/** The caller reports `kb.damage`. */
export function readKbAsItIs(root: string, {layout, repo, cache}: ReadOptions, warn: Frontend['warn']): Promise<Draft> {
	const unfinished = describeUnfinishedRun(rootOf(root));
	if (unfinished) warn(unfinished);
	return withCommitDates(loadKb(root, {layout, repo, cache}));
}
