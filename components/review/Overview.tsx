import {type ReactNode, useMemo, useState} from 'react';
import type {Decision} from '../../source/kb/decisions.ts';
import type {Finding} from '../../source/kb/finding.ts';
import {pathOfKb} from '../../source/kb/kb.ts';
import {isDismissed} from '../../source/pass/dismissals.ts';
import {healthOf} from '../../source/pass/health.ts';
import {decidedIn, type Plan} from '../../source/pass/plan.ts';
import type {AuditOffer} from '../../source/run/audit-offer.ts';
import type {RunHeader} from '../../source/store/run-record.ts';
import {formatNumber} from '../../source/support/text.ts';
import {trustLegend} from '../preview/evidence.ts';
import {asHidden} from '../preview/masked.ts';
import {type Line, span} from '../text/line.ts';
import {homeRelative} from '../text/paths.ts';
import {Frame} from '../widgets/Frame.tsx';
import {Pane} from '../widgets/Pane.tsx';
import {useScroll} from '../widgets/use-scroll.ts';
import {auditBinding, auditLines} from './audit-offer.ts';
import {Findings, type Listed} from './Findings.tsx';
import {factLines} from './facts.ts';
import {briefFindingLines} from './finding-lines.ts';
import {navigationOf} from './navigation.ts';
import type {ReviewSession} from './session.ts';
import {asidesOf} from './stops.ts';

type Props = {
	readonly session: ReviewSession;
	readonly plan: Plan;
	readonly dismissals: readonly Decision[];
	readonly lastRun: RunHeader | undefined;
	readonly auditOffer: AuditOffer | undefined;
};

const maxShown = 5;

/** The first screen: the state of the KB, and what most misleads the agent. */
export function Overview({session, plan, dismissals, lastRun, auditOffer}: Props): ReactNode {
	const findings = useMemo(() => findingsOf(plan), [plan]);
	const [isListing, setListing] = useState(false);
	const scroll = useScroll();
	const isGone = ({finding}: Listed): boolean => isDismissed(finding, {before: plan.before, dismissals});
	if (isListing)
		return <Findings session={session} findings={findings} isDismissed={isGone} onClose={() => setListing(false)} />;

	const {next, report, quit} = navigationOf(session);
	const bindings = [
		{...next, hint: 'start the review'},
		{
			keys: ['c'],
			label: 'c',
			hint: 'correct a fact',
			help: 'say what is true, and put it right wherever it stands',
			run: () => session.leaveFor({kind: 'correct'}),
		},
		...(auditOffer ? [auditBinding(session, auditOffer)] : []),
		...asidesOf(plan).map(({aside: {key, name}, place, proposals}) => ({
			keys: [key],
			label: key,
			hint: `${name} (${proposals.length})`,
			help: `open the ${name}`,
			run: () => session.openAside(place),
		})),
		{keys: ['f'], label: 'f', hint: 'all findings', help: 'list every finding', run: () => setListing(true)},
		{...report, hint: 'report'},
		quit,
		...scroll.bindings.map(({hint: _, ...binding}) => binding),
	];
	const contentFor = (height: number) => (width: number) => {
		const facts = [
			...factLines(plan, lastRun, session.planner.context.today, {width, height}),
			...(auditOffer ? auditLines(auditOffer, width) : []),
		];
		return [
			...facts,
			...worstLines(
				findings.flatMap(each => (isGone(each) ? [] : each.shown)),
				width,
				height - facts.length,
			),
		];
	};
	return (
		<Frame title={[span(homeRelative(pathOfKb(plan.before.kb)), 'strong')]} bindings={bindings} about={trustLegend}>
			{body => <Pane {...body} content={contentFor(body.height)} scroll={scroll} />}
		</Frame>
	);
}

/** The worst few, as fully as the height allows. */
function worstLines(findings: readonly Finding[], width: number, height: number): Line[] {
	if (findings.length === 0) return [[], [span('Nothing was found that misleads the agent.', 'good')]];
	const worst = findings.slice(0, maxShown);
	const heading = [
		span('What most misleads the agent', 'strong'),
		span(`  ${worst.length} of ${formatNumber(findings.length)}`, 'muted'),
	];
	const lead = (index: number): Line => [span(`${index + 1}. `, 'muted')];
	const blocksOf = (rowsEach: number): Line[][] =>
		worst.map((finding, index) => briefFindingLines(finding, width, lead(index), rowsEach));
	const roomy = [4, 3, 2, 1].map(rowsEach => [[], heading, ...blocksOf(rowsEach).flatMap(block => [[], ...block])]);
	const tight = [heading, ...blocksOf(1).flat()];
	return [...roomy, [[], ...tight]].find(lines => lines.length <= height) ?? tight;
}

/** A question's message quotes its sentences, for `dream check`. Here they stand below it, so the start of its reason is enough. */
function findingsOf(plan: Plan): Listed[] {
	const questions = decidedIn(plan).filter(({proposal}) => proposal.contenders);
	const reasons = new Map(questions.map(({proposal}) => [proposal.evidence, proposal.reason.split(/(?<=\.) /)[0]]));
	const shownOf = (finding: Finding): Finding => ({
		...finding,
		message: reasons.get(finding.evidence) ?? finding.message,
		evidence:
			finding.rule === 'secret'
				? finding.evidence.map(quote => ({...quote, text: asHidden(quote.text)}))
				: finding.evidence,
	});
	return healthOf(plan).flatMap(finding => (finding.aside ? [] : {finding, shown: shownOf(finding)}));
}
