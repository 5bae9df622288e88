import type {Draft} from '../../source/kb/draft.ts';
import {budgetUsesOf, describeUse} from '../../source/kb/entries/budget.ts';
import {indexName} from '../../source/kb/roles.ts';
import {describeStartLoad} from '../../source/kb/start-load.ts';
import {parseState} from '../../source/kb/state.ts';
import {readDay} from '../../source/note/dates.ts';
import type {Plan} from '../../source/pass/plan.ts';
import type {RunHeader} from '../../source/store/run-record.ts';
import {groupBy, maxBy, sumBy} from '../../source/support/collections.ts';
import {type Day, dayOf, daysBetween} from '../../source/support/days.ts';
import {estimateTokens, formatNumber, plural} from '../../source/support/text.ts';
import type {Size} from '../terminal/use-size.ts';
import {fitTo, joinLines, type Line, span, truncate} from '../text/line.ts';
import {wrap} from '../text/wrap.ts';
import {stopsOf} from './stops.ts';

const meterWidth = 10;
const roomyHeight = 24;
const maxStartFiles = 5;

/** The head of the overview: what this KB is, how full its index is, what is new, and what there is to review. */
export function factLines(plan: Plan, lastRun: RunHeader | undefined, today: Day, {width, height}: Size): Line[] {
	const {kb, notes} = plan.before;
	const tokens = formatNumber(sumBy(notes, ({entry, body, text}) => estimateTokens(entry ? body : text)));
	const startLoad = describeStartLoad([plan.before], maxStartFiles);
	const facts: Record<string, Line> = {
		Notes: [
			span(`${formatNumber(notes.length)}, about ${tokens} tokens. `),
			...sinceLastRun(plan.before, timeOfLastRun(plan.before, lastRun), today),
		],
		Layout: [span(kb.layout.name), span(`, because ${kb.layoutReason}`, 'muted')],
		[plan.before.entryFiles.length > 0 ? 'Budget' : 'Index']: budgetMeter(plan.before),
		...(startLoad.length > 0 && {Start: [span(startLoad.join(' '))]}),
		Review: countsByStage(plan),
	};
	return Object.entries(facts).flatMap(([name, line]) => {
		const lead = fitTo([span(name, 'strong')], 8);
		// On a short screen, the ends of these give way to the findings.
		const isCut = height < roomyHeight && ['Layout', 'Index', 'Budget', 'Start'].includes(name);
		return isCut ? [truncate([...lead, ...line], width)] : wrap(line, width, lead);
	});
}

/** A run that changed nothing is not in history, and leaves only its day in the state. */
function timeOfLastRun({files, kb}: Draft, lastRun: RunHeader | undefined): number | undefined {
	const stamp = parseState(kb.statePath, files.get(kb.statePath)?.text ?? '').last_dream;
	const day = typeof stamp === 'string' ? readDay(stamp) : undefined;
	const recorded = lastRun && Date.parse(lastRun.time);
	return day && (!recorded || dayOf(recorded) < day) ? Date.parse(`${day}T00:00`) : recorded;
}

function sinceLastRun({notes, inbox}: Draft, time: number | undefined, today: Day): Line {
	if (time === undefined) return [span('This is the first run.', 'muted')];
	const days = daysBetween(dayOf(time), today);
	const when = days <= 0 ? 'today' : `${plural(days, 'day')} ago`;
	const changed = notes.filter(({mtime}) => mtime > time).length;
	const arrived = inbox.filter(({mtime}) => mtime > time).length;
	const news = [
		`${changed || 'none'} new or changed`,
		...(arrived > 0 ? [`${plural(arrived, 'file')} in the inbox`] : []),
	];
	return [span(`Since the last run, ${when}: `, 'muted'), span(`${news.join(', ')}.`)];
}

/** The fullest file, against what its agent takes of it. */
function budgetMeter(draft: Draft): Line {
	const uses = budgetUsesOf(draft);
	const fullest = maxBy(uses, ({share}) => share);
	if (!fullest)
		return [span(draft.entryFiles.length > 0 ? 'Its agent sets none.' : `There is no ${indexName}.`, 'muted')];

	const {file, client, share} = fullest;
	const tone = share > 1 ? 'bad' : share > 0.8 ? 'caution' : 'good';
	const filled = Math.min(meterWidth, Math.ceil(share * meterWidth));
	const use = describeUse(fullest);
	return [
		span('█'.repeat(filled), tone),
		span('░'.repeat(meterWidth - filled), 'muted'),
		span(` ${Math.round(share * 100)}% `, tone),
		...(share > 1 ? [span(client === 'Hermes' ? 'too long to add to: ' : 'too long to load: ', 'bad')] : []),
		span(uses.length > 1 ? `${use} in ${file.path}, the fullest of ${uses.length}` : use, 'muted'),
	];
}

function countsByStage(plan: Plan): Line {
	const counts = [...groupBy(stopsOf(plan), ({step}) => step.stage.name)].map(([stage, stops]) => [
		span(`${stage}\u00a0${formatNumber(sumBy(stops, ({proposals}) => proposals.length))}`),
	]);
	return joinLines(counts, span(' · ', 'muted'));
}
