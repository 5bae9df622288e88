import type {Finding, Severity} from '../kb/finding.ts';
import {shorten} from '../support/text.ts';
import {isDismissed} from './dismissals.ts';
import {decidedIn, filesOf, type Plan} from './plan.ts';
import {asideOf, type Proposal} from './proposal.ts';

/** `aside` names the kind of a proposal that is only summed up. */
export type Problem = Finding & {readonly aside?: string};

/** What misleads an agent most comes first: the index is read at every start, and a secret is sent with every prompt. */
const byHarm = [
	'index-contradicts-note',
	'secret',
	'index-over-budget',
	'conflict',
	'correction',
	'self-contradiction',
	'missing-path',
	'missing-symbol',
	'closed-work',
	'moved-line',
	'outdated',
	'duplicate',
];

const severities: readonly Severity[] = ['error', 'warning', 'info'];

/** A plan's findings and proposals as one list of what is wrong, the most harmful first. */
export function healthOf(plan: Plan): Problem[] {
	return [
		...plan.findings,
		...decidedIn(plan)
			.flatMap(({proposal}) => asFinding(proposal, plan))
			.filter(finding => !isDismissed(finding, plan)),
	].sort(mostHarmfulFirst);
}

export function mostHarmfulFirst(a: Finding, b: Finding): number {
	const harmOf = ({rule}: Finding): number => (byHarm.includes(rule) ? byHarm.indexOf(rule) : byHarm.length);
	return severities.indexOf(a.severity) - severities.indexOf(b.severity) || harmOf(a) - harmOf(b);
}

function asFinding(proposal: Proposal, plan: Plan): Problem[] {
	const {meta, trust, notes, summary, reason, evidence, contenders} = proposal;
	const {rule, severity, section} = meta;
	if (!rule) return [];
	const [own, rival] = contenders?.map(({passages}) => passages[0]) ?? [];
	const others = section === 'merges' ? ` (${notes.join(' + ')})` : '';
	const subject =
		own && rival
			? `"${shorten(own.text, 120)}" against ${rival.note}:${rival.line} "${shorten(rival.text, 120)}"`
			: summary.replace(/[.。]$/, '') + others;
	return [
		{
			rule,
			severity: trust === 'optional' ? 'info' : severity,
			notes: filesOf(proposal, plan),
			evidence,
			message: `${subject}. ${reason}`,
			aside: asideOf(proposal)?.name,
		},
	];
}
