import fs from 'node:fs';
import type {KbFlags, PassFlags} from '../../commands/cli/flags.ts';
import {fitHeapTo} from '../../commands/cli/heap.ts';
import {embedderForPass} from '../../commands/cli/meaning.ts';
import {warn} from '../../commands/cli/output.ts';
import {inspect} from '../checks/inspect.ts';
import {createComparer} from '../compare/comparison.ts';
import type {Embedder} from '../compare/neighbours/by-meaning.ts';
import {answersFile} from '../judge/files.ts';
import type {JudgeListener} from '../judge/listener.ts';
import {withCommitDates} from '../kb/commit-dates.ts';
import type {Draft} from '../kb/draft.ts';
import {loadKb} from '../kb/load.ts';
import {assertUndamaged} from '../kb/own-files.ts';
import {readDay} from '../note/dates.ts';
import {Planner} from '../pass/planner.ts';
import type {PassContext, Stage} from '../pass/stage.ts';
import {pipeline} from '../stages/pipeline.ts';
import {withRecordedHolds} from '../store/holds.ts';
import {describeUnfinishedRun} from '../store/recovery.ts';
import {unique} from '../support/collections.ts';
import {type Day, dayOf} from '../support/days.ts';
import {describeError, UsageError} from '../support/errors.ts';
import {fetcherFor} from './fetcher.ts';
import {findRepository} from './find-repository.ts';

/** Loads a KB and hands the stages everything that they may know of the world. */
export async function openPass(root: string, flags: PassFlags, listener?: JudgeListener): Promise<Planner> {
	return plannerFor(await readKbToChange(root, flags), flags, listener);
}

/** A pass that only reports, and so can go on without a damaged file. That may hold the retention, so no note is called stale. */
export async function openCheck(root: string, flags: PassFlags): Promise<Planner> {
	const loaded = await load(root, flags);
	const skip = [...(flags.skip ?? []), ...(loaded.kb.damage.length > 0 ? ['prune'] : [])];
	return plannerFor(loaded, {...flags, skip, offline: true});
}

/** For a command that only reads notes. */
export async function readKb(root: string, flags: KbFlags): Promise<Draft> {
	const loaded = await load(root, flags);
	for (const error of loaded.kb.damage) warn(describeError(error));
	return loaded;
}

export async function readKbToChange(root: string, flags: KbFlags): Promise<Draft> {
	const loaded = await load(root, flags);
	assertUndamaged(loaded.kb);
	return withRecordedHolds(loaded);
}

async function plannerFor(loaded: Draft, flags: PassFlags, listener?: JudgeListener): Promise<Planner> {
	const {root} = loaded.kb;
	const stages = stagesFor(flags.skip ?? []);
	const context = contextFor(loaded, flags, await embedderForPass(loaded, flags));
	const findings = flags.auto ? [] : inspect(loaded, context.today, await findRepository(root, flags.repo));
	if (flags.agent === undefined && !fs.existsSync(answersFile(root))) return new Planner(stages, context, findings);
	return (await import('./open-judge.ts')).openJudgedPass([stages, context, findings], flags, listener);
}

async function load(root: string, {layout}: KbFlags): Promise<Draft> {
	const unfinished = describeUnfinishedRun(root);
	if (unfinished) warn(unfinished);
	const loaded = await withCommitDates(loadKb(root, {layout}));
	fitHeapTo(loaded);
	return loaded;
}

export function contextFor(loaded: Draft, flags: PassFlags, embed?: Embedder): PassContext {
	const now = Date.now();
	return {
		loaded,
		now,
		today: flags.asOf === undefined ? dayOf(now) : dayAsOf(flags.asOf),
		isUnattended: flags.auto === true,
		compare: createComparer(embed),
		fetch: fetcherFor(flags),
	};
}

function stagesFor(skipped: readonly string[]): Stage[] {
	const names = unique(pipeline.map(({name}) => name));
	const unknown = skipped.find(name => !names.includes(name));
	if (unknown !== undefined)
		throw new UsageError(`--skip: there is no stage called "${unknown}"`, `The stages are ${names.join(', ')}.`);
	return pipeline.filter(({name}) => !skipped.includes(name));
}

function dayAsOf(typed: string): Day {
	const day = readDay(typed);
	if (!day) throw new UsageError(`--as-of: "${typed}" is ambiguous or is not a date`, 'Write it as YYYY-MM-DD.');
	return day;
}
