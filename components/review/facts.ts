import type {Draft} from '../../source/kb/draft.ts';
import {indexBudget, measureIndex} from '../../source/kb/index-budget.ts';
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
	const tokens = formatNumber(sumBy(notes, ({text}) => estimateTokens(text)));
	const startLoad = describeStartLoad([plan.before], maxStartFiles);
	const facts: Record<string, Line> = {
		Notes: [
			span(`${formatNumber(notes.length)}, about ${tokens} tokens. `),
			...sinceLastRun(plan.before, timeOfLastRun(plan.before, lastRun), today),
		],
		Layout: [span(kb.layout.name), span(`, because ${kb.layoutReason}`, 'muted')],
		Index: indexMeter(plan.before),
		...(startLoad.length > 0 && {Start: [span(startLoad.join(' '))]}),
		Review: countsByStage(plan),
	};
	return Object.entries(facts).flatMap(([name, line]) => {
		const lead = fitTo([span(name, 'strong')], 8);
		// On a short screen, the ends of these give way to the findings.
		const isCut = height < roomyHeight && ['Layout', 'Index', 'Start'].includes(name);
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

/** The fullest `MEMORY.md`, against what an agent loads of it. */
function indexMeter({indexes}: Draft): Line {
	const measured = indexes
		.filter(({path}) => path.split('/').at(-1) === indexName)
		.map(index => {
			const {lines, characters} = measureIndex(index);
			return {
				index,
				lines,
				characters,
				share: Math.max(lines / indexBudget.lines, characters / indexBudget.characters),
			};
		});
	const fullest = maxBy(measured, ({share}) => share);
	if (!fullest) return [span(`There is no ${indexName}.`, 'muted')];

	const {index, lines, characters, share} = fullest;
	const tone = share > 1 ? 'bad' : share > 0.8 ? 'caution' : 'good';
	const filled = Math.min(meterWidth, Math.ceil(share * meterWidth));
	const use = `${lines} of ${indexBudget.lines} lines, ${formatNumber(characters)} of ${formatNumber(indexBudget.characters)} characters`;
	return [
		span('█'.repeat(filled), tone),
		span('░'.repeat(meterWidth - filled), 'muted'),
		span(` ${Math.round(share * 100)}% `, tone),
		...(share > 1 ? [span('too long to load: ', 'bad')] : []),
		span(measured.length > 1 ? `${use} in ${index.path}, the fullest of ${measured.length}` : use, 'muted'),
	];
}

function countsByStage(plan: Plan): Line {
	const counts = [...groupBy(stopsOf(plan), ({step}) => step.stage.name)].map(([stage, stops]) => [
		span(`${stage}\u00a0${formatNumber(sumBy(stops, ({proposals}) => proposals.length))}`),
	]);
	return joinLines(counts, span(' · ', 'muted'));
}
