import fs from 'node:fs';
import {inspect} from '../checks/inspect.ts';
import {createComparer} from '../compare/comparison.ts';
import type {Embedder} from '../compare/neighbours/by-meaning.ts';
import type {CachedJudge} from '../judge/cached-judge.ts';
import {answersFile} from '../judge/files.ts';
import type {Draft} from '../kb/draft.ts';
import {openNoteCache} from '../kb/note-cache.ts';
import {readDay} from '../note/dates.ts';
import type {Plan} from '../pass/plan.ts';
import {Planner} from '../pass/planner.ts';
import type {PassContext, Stage} from '../pass/stage.ts';
import {reportStaleness} from '../repository/findings.ts';
import {pipeline} from '../stages/pipeline.ts';
import {type Day, dayOf} from '../support/days.ts';
import {UsageError} from '../support/errors.ts';
import {plural} from '../support/text.ts';
import {checkRepository} from './check-repository.ts';
import {fetcherFor} from './fetcher.ts';
import type {Frontend, PassOptions} from './options.ts';
import {planQuietly} from './plan-quietly.ts';
import {readAhead} from './read-ahead.ts';
import {readKbAsItIs, readKbToChange} from './read-kb.ts';

/** Loads a KB and hands the stages everything that they may know of the world. */
export async function openPass(root: string, options: PassOptions, frontend: Frontend): Promise<Planner> {
	const loaded = await readKbToChange(root, {...options, cache: openNoteCache(root)}, frontend.warn);
	return plannerFor(loaded, options, frontend);
}

/** A pass that only reports, and so can go on without a damaged file. That may hold the retention, so no note is called stale. */
export async function planCheck(root: string, options: PassOptions, frontend: Frontend): Promise<Plan> {
	const loaded = await readKbAsItIs(root, {...options, cache: openNoteCache(root)}, frontend.warn);
	const skip = [...(options.skip ?? []), ...(loaded.kb.damage.length > 0 ? ['prune'] : [])];
	return planQuietly(
		await plannerFor(loaded, {...options, skip, offline: true}, frontend),
		{decide: () => false},
		frontend,
	);
}

/** With no `judge` given, there is one when `--agent` names it or earlier answers are cached. */
export async function plannerFor(
	loaded: Draft,
	options: PassOptions,
	frontend: Frontend,
	judge?: CachedJudge,
): Promise<Planner> {
	const {root} = loaded.kb;
	const stages = stagesFor(options.skip ?? []);
	await readAhead(loaded, frontend);
	const staleness = options.auto && options.agent === undefined ? {stale: []} : await checkRepository(loaded, options);
	const context = {
		...contextFor(loaded, options, await frontend.openEmbedder(loaded, options)),
		stale: staleness.stale,
	};
	frontend.onActivity?.(`Checking ${plural(loaded.notes.length, 'note')}`);
	const findings = options.auto ? [] : [...inspect(loaded, context.today), ...reportStaleness(staleness)];
	frontend.onActivity?.();
	if (!judge && options.agent === undefined && !fs.existsSync(answersFile(root)))
		return new Planner(stages, context, findings);

	const [{JudgedPlanner}, {openJudge}] = await Promise.all([
		import('../judge/judged-planner.ts'),
		import('./open-judge.ts'),
	]);
	return new JudgedPlanner(stages, context, findings, judge ? {judge} : await openJudge(loaded, options, frontend));
}

export function contextFor(loaded: Draft, options: PassOptions, embed?: Embedder): PassContext {
	const now = Date.now();
	return {
		loaded,
		now,
		today: options.asOf === undefined ? dayOf(now) : dayAsOf(options.asOf),
		isUnattended: options.auto === true,
		compare: createComparer(embed),
		fetch: fetcherFor(options),
	};
}

function stagesFor(skipped: readonly string[]): Stage[] {
	const names = pipeline.map(({name}) => name);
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
