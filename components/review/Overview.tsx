import {type ReactNode, useMemo, useState} from 'react';
import type {Finding} from '../../source/kb/finding.ts';
import {healthOf} from '../../source/pass/health.ts';
import type {Plan} from '../../source/pass/plan.ts';
import type {RunHeader} from '../../source/store/run-record.ts';
import {formatNumber} from '../../source/support/text.ts';
import {trustLegend} from '../preview/evidence.ts';
import {type Line, span} from '../text/line.ts';
import {homeRelative} from '../text/paths.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Pane} from '../widgets/Pane.tsx';
import {useScroll} from '../widgets/use-scroll.ts';
import {Findings} from './Findings.tsx';
import {factLines} from './facts.ts';
import {briefFindingLines, findingLines} from './finding-lines.ts';
import {navigationOf} from './navigation.ts';
import type {ReviewSession} from './session.ts';

type Props = {readonly session: ReviewSession; readonly plan: Plan; readonly lastRun: RunHeader | undefined};

const mostShown = 5;

/** The first screen: the state of the KB, and what most misleads the agent. */
export function Overview({session, plan, lastRun}: Props): ReactNode {
	const findings = useMemo(() => healthOf(plan), [plan]);
	const [isListing, setListing] = useState(false);
	const scroll = useScroll();
	if (isListing) return <Findings findings={findings} onClose={() => setListing(false)} />;

	const {next, report, quit} = navigationOf(session);
	const bindings = [
		{...next, hint: 'start the review'},
		{keys: ['f'], label: 'f', hint: 'all findings', help: 'list every finding', run: () => setListing(true)},
		{...report, hint: 'report'},
		quit,
		...scroll.bindings.map(({hint: _, ...binding}) => binding),
	];
	const contentFor = (height: number) => (width: number) => {
		const facts = factLines(plan, lastRun, session.planner.context.today, width);
		return [...facts, ...worstLines(findings, width, height - facts.length)];
	};
	return (
		<Frame title={[span(homeRelative(plan.before.kb.root), 'strong')]} bindings={bindings} about={trustLegend}>
			{body => <Pane {...body} content={contentFor(body.height)} scroll={scroll} />}
		</Frame>
	);
}

/** The worst few, as fully as the height allows. */
function worstLines(findings: readonly Finding[], width: number, height: number): Line[] {
	if (findings.length === 0) return [[], [span('Nothing was found that misleads the agent.', 'good')]];
	const worst = findings.slice(0, mostShown);
	const heading = [
		span('What most misleads the agent', 'strong'),
		span(`  ${worst.length} of ${formatNumber(findings.length)}`, 'muted'),
	];
	const lead = (index: number): Line => [span(`${index + 1}. `, 'muted')];
	const full = worst.map((finding, index) =>
		findingLines({...finding, evidence: finding.evidence.slice(0, 2)}, width, lead(index)),
	);
	const brief = worst.map((finding, index) => briefFindingLines(finding, width, lead(index)));
	const spaced = (blocks: readonly Line[][]): Line[] => [[], heading, ...blocks.flatMap(block => [[], ...block])];
	return (
		[spaced(full), spaced(brief), [[], heading, ...brief.flat()]].find(lines => lines.length <= height) ?? [
			heading,
			...brief.flat(),
		]
	);
}
