import type {Finding, Severity} from '../kb/finding.ts';
import {shorten} from '../support/text.ts';
import {decidedIn, type Plan} from './plan.ts';
import {type Proposal, topics} from './proposal.ts';

/** The rule that a stage's proposals are reported under, and how much they matter. Others are remarks under the stage's name. */
const rulesByStage: Readonly<Record<string, readonly [rule: string, severity: Severity]>> = {
	conflict: ['conflict', 'error'],
	scope: ['secret', 'error'],
	merge: ['duplicate', 'warning'],
	prune: ['stale', 'warning'],
	refresh: ['outdated', 'warning'],
	frontmatter: ['frontmatter', 'warning'],
	index: ['index', 'warning'],
	look: ['worth-a-look', 'info'],
};

/** What misleads an agent most comes first: the index is read at every start, and a secret is sent with every prompt. */
const byHarm = [
	'index-contradicts-note',
	'secret',
	'index-over-budget',
	'conflict',
	'self-contradiction',
	'missing-path',
	'outdated',
	'duplicate',
];

const severities: readonly Severity[] = ['error', 'warning', 'info'];

/** A plan's findings and proposals as one list of what is wrong, the most harmful first. */
export function healthOf(plan: Plan): Finding[] {
	const harmOf = ({rule}: Finding): number => (byHarm.includes(rule) ? byHarm.indexOf(rule) : byHarm.length);
	return [
		...plan.findings,
		...decidedIn(plan).flatMap(({proposal}) => (proposal.topic === topics.staleHook ? [] : asFinding(proposal))),
	].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity) || harmOf(a) - harmOf(b));
}

function asFinding({stage, topic, trust, notes, summary, reason, evidence, contenders}: Proposal): Finding {
	const isLinkFault = stage === 'relink' && (topic === topics.misspeltLink || topic === topics.brokenLink);
	const [rule, severity] = isLinkFault
		? (['broken-link', 'warning'] as const)
		: (rulesByStage[stage] ?? [stage, 'info']);
	const [own, rival] = contenders?.map(({passages}) => passages[0]) ?? [];
	const others = stage === 'merge' ? ` (${notes.join(' + ')})` : '';
	const subject =
		own && rival
			? `"${shorten(own.text, 120)}" against ${rival.note}:${rival.line} "${shorten(rival.text, 120)}"`
			: summary + others;
	return {rule, severity: trust === 'optional' ? 'info' : severity, notes, evidence, message: `${subject}. ${reason}`};
}
